image: registry.example.com/ads/clicks:8.0.0
store:
  url: s3://ads-models/clicks
  keep: 3
