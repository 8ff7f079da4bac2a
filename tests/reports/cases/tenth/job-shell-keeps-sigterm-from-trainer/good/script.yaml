apiVersion: v1
kind: ConfigMap
metadata:
  name: vocoder-launch
  namespace: ml
data:
  launch.sh: |
    set -eu
    mkdir -p /runs/vocoder
    exec python train.py --resume-from=/runs/vocoder --checkpoint-on-sigterm
