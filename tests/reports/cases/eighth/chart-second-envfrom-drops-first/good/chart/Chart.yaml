apiVersion: v2
name: torch-job
version: 1.1.0
