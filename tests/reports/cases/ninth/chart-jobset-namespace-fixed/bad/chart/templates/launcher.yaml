apiVersion: v1
kind: ConfigMap
metadata:
  name: "{{ .Release.Name }}-launcher"
data:
  launch.sh: |
    exec torchrun --nnodes=2 --nproc-per-node=4 --node-rank="$JOB_COMPLETION_INDEX" \
      --master-addr={{ .Release.Name }}-ranks-0-0.{{ .Release.Name }} --master-port=29500 pretrain.py
