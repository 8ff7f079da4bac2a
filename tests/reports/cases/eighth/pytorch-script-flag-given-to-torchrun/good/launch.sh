#!/bin/bash
set -euo pipefail
launcher=(
  --nnodes=2
  --nproc-per-node=4
)
training=(
  --epochs=40
  --use-mlflow
)
exec torchrun "${launcher[@]}" fit.py "${training[@]}"
