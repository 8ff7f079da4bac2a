apiVersion: v2
name: recipe
version: 0.1.0
