apiVersion: v2
name: gpt
version: 0.1.0
