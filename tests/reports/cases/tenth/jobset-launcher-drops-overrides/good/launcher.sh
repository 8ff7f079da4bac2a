#!/bin/bash
set -euo pipefail
overrides=("$@")
echo "overrides: ${overrides[*]}"
exec torchrun --nnodes=2 --nproc-per-node=8 --node-rank="$JOB_COMPLETION_INDEX" --master-addr=dense-ranks-0-0.dense \
  pretrain.py --recipe dense-8b "${overrides[@]}"
