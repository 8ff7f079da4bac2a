apiVersion: v2
name: tagger
version: 0.3.0
