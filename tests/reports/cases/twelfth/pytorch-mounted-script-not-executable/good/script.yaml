apiVersion: v1
kind: ConfigMap
metadata:
  name: detector-launch
  namespace: ml
data:
  launch.sh: |
    #!/bin/bash
    set -euo pipefail
    exec torchrun train.py
