apiVersion: v2
name: embed
version: 0.1.0
