apiVersion: v2
name: fit
version: 0.3.0
