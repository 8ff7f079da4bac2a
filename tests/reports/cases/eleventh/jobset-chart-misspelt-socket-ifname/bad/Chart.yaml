apiVersion: v2
name: fabric-check
version: 0.1.0
