#!/bin/bash
set -euo pipefail

launch=(
  --nnodes "$NODES"
  --nproc_per_node 8
  --rdzv_backend c10d
  --rdzv_endpoint "$MASTER_ADDR:$MASTER_PORT"
  --rdzv_id gpt-pretrain
)
exec torchrun "${launch[@]}" pretrain.py
