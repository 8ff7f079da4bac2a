apiVersion: v2
name: embedder
version: 0.1.0
