apiVersion: v1
kind: ConfigMap
metadata:
  name: sft-launcher
  namespace: ml
data:
  run.sh: |
    set -euo pipefail
    cd /workspace
    exec python train.py
