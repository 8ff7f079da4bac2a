apiVersion: v2
name: ocr
version: 0.3.0
