apiVersion: v1
kind: ConfigMap
metadata:
  name: adapter-launch
  namespace: ml
data:
  launch.sh: |
    set -e
    : "${MASTER_ADDR:?set it before the launch}"
    exec torchrun --nnodes=2 --nproc-per-node="$GPUS" --node-rank="$JOB_COMPLETION_INDEX" --master-addr="$MASTER_ADDR" lora.py
