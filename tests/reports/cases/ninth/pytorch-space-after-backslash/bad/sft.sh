#!/bin/bash
set -euo pipefail
torchrun -m trainer.sft \
  data.train=/opt/data/train.parquet \ 
  data.max_tokens=4096 \
  model.name=example/base-1b
