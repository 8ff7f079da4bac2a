image: registry.example.com/llm/pretrain:26.6.0
