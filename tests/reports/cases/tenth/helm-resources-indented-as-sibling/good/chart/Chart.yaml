apiVersion: v2
name: uplift
version: 0.1.0
