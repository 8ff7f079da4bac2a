apiVersion: v1
kind: ConfigMap
metadata:
  name: zero-config
  namespace: llm
data:
  accelerate.yaml: |
    compute_environment: LOCAL_MACHINE
    distributed_type: DEEPSPEED
    deepspeed_config:
      deepspeed_multinode_launcher: standard
      zero_stage: 2
      gradient_accumulation_steps: 1
    mixed_precision: bf16
    num_machines: 2
    num_processes: 16
    rdzv_backend: static
    same_network: true
