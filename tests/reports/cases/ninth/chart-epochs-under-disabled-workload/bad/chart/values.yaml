image: registry.example.com/ml/ddp:1.2.0
singleNode:
  enabled: false
  epochs: 100
multiNode:
  enabled: true
  nodes: 2
