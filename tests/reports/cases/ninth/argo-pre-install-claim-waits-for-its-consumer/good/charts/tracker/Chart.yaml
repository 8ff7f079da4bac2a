apiVersion: v2
name: tracker
version: 0.1.0
