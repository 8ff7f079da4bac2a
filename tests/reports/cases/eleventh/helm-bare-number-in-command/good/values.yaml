loaders: 6
