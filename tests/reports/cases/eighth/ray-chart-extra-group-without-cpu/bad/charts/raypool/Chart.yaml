apiVersion: v2
name: raypool
version: 0.2.0
