image: registry.example.com/ml/ddp:1.2.0
singleNode:
  enabled: false
multiNode:
  enabled: true
  nodes: 2
  epochs: 100
