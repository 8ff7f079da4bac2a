apiVersion: v1
kind: Namespace
metadata:
  name: ml
  labels:
    team: vision
