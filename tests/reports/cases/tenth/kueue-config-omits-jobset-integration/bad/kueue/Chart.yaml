apiVersion: v2
name: kueue-config
version: 0.1.0
