apiVersion: v2
name: scale-test
version: 0.1.0
