image: registry.example.com/ads/uplift:2.3.0
resources:
  limits: {cpu: "8", memory: 32Gi}
