image: registry.example.com/feeds/ranker:6.0.0
nodeSelector: {}
