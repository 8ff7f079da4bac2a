apiVersion: v2
name: queue-setup
version: 0.1.0
