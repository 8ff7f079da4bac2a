image: registry.example.com/nlp/tagger:2.4.0
epochs: 5
