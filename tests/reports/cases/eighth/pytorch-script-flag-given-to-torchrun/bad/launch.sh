#!/bin/bash
set -euo pipefail
launcher=(
  --nnodes=2
  --nproc-per-node=4
  --use-mlflow
)
training=(
  --epochs=40
)
exec torchrun "${launcher[@]}" fit.py "${training[@]}"
