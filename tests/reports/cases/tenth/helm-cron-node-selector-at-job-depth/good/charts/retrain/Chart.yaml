apiVersion: v2
name: retrain
version: 0.1.0
