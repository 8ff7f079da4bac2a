#!/bin/bash
set -euo pipefail
torchrun --nproc-per-node=8 -m maths.sft \
  data.batch_size=256 \
  data.max_length=2048 \
  optim.lr=5e-5
