image: registry.example.com/ml/ray:2.40.0
extraGroups: {}
