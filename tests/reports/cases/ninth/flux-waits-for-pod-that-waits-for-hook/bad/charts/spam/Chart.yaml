apiVersion: v2
name: spam
version: 0.1.0
