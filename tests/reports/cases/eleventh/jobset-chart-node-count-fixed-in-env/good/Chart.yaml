apiVersion: v2
name: collectives
version: 0.1.0
