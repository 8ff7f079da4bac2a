image: registry.example.com/search/embed:1.5.0
tracker:
  host: tracker.mlops
  port: 5000
