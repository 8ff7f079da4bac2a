epochs: 12
