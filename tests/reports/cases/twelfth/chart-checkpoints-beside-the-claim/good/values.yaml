image: registry.example.com/ml/embedder:3.2.0
checkpointDir: /data/checkpoints
