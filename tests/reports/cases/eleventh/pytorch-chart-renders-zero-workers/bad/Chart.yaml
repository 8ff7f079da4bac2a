apiVersion: v2
name: depth
version: 0.1.0
