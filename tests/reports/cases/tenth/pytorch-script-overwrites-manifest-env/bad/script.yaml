apiVersion: v1
kind: ConfigMap
metadata:
  name: experts-launch
  namespace: ml
data:
  launch.sh: |
    set -eu
    export NCCL_DEBUG="${RUN_NCCL_DEBUG:-WARN}"
    exec torchrun experts.py
