apiVersion: v2
name: batch
version: 0.1.0
