image: registry.example.com/llm/dense:1.2.0
overrides:
  - train.global_batch_size=512
  - optimizer.lr=0.0001
