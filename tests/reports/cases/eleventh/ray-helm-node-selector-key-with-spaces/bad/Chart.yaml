apiVersion: v2
name: ray-pool
version: 0.1.0
