extends: bert.yaml
sweep:
  lr: [1e-4, 3e-4]
  batch: [32, 64]
env: {LR: "{{ lr }}", BATCH_SIZE: "{{ batch }}"}
environments:
  prod: {nodes: 2}
