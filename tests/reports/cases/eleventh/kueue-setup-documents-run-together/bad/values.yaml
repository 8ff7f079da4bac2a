flavor:
  name: l4
  nodeLabels: {pool: l4}
queue: shared
gpus: 16
