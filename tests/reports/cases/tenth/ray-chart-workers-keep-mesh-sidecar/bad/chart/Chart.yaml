apiVersion: v2
name: engine
version: 0.1.0
