apiVersion: v2
name: classifier
version: 0.1.0
