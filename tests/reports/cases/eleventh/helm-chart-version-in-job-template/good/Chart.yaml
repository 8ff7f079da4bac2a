apiVersion: v2
name: embedder
version: 1.6.2
