nodes: 4
