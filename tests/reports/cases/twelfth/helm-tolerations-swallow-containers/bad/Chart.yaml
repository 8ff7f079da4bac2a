apiVersion: v2
name: trainer
version: 0.1.0
