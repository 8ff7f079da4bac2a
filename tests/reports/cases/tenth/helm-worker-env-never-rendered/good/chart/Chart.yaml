apiVersion: v2
name: asr
version: 0.1.0
