apiVersion: v1
kind: ConfigMap
metadata:
  name: pairs-accelerate
  namespace: nlp
data:
  accelerate.yaml: |
    compute_environment: LOCAL_MACHINE
    distributed_type: MULTI_GPU
    mixed_precision: bf16
    rdzv_backend: static
    same_network: true
    num_machines: 2
    num_processes: 1
