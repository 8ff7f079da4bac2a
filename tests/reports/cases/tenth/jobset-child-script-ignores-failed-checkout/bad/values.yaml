image: registry.example.com/llm/bridge:1.2.0
recipeRef: v0.3.1
