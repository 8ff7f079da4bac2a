apiVersion: v2
name: pretrain
version: 0.1.0
