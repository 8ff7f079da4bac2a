apiVersion: v2
name: dense
version: 0.1.0
