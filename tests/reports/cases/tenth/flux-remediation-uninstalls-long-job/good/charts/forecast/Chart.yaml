apiVersion: v2
name: forecast
version: 0.1.0
