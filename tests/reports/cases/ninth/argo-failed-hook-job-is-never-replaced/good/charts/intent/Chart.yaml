apiVersion: v2
name: intent
version: 0.1.0
