apiVersion: v2
name: bridge
version: 0.1.0
