apiVersion: v1
kind: ConfigMap
metadata:
  name: grpo-recipe
  namespace: rl
data:
  recipe.yaml: |
    defaults: /opt/nemo-rl/examples/configs/grpo_math_1B.yaml
    cluster:
      num_nodes: 4
      gpus_per_node: 4
