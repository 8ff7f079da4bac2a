apiVersion: v2
name: churn
version: 0.1.0
