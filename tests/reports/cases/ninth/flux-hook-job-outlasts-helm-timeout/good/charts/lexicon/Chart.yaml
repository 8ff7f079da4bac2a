apiVersion: v2
name: lexicon
version: 0.1.0
