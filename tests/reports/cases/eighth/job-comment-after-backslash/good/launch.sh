#!/bin/bash
set -euo pipefail
accelerate launch \
  --multi_gpu \
  --num_processes=4 \
  -m scenes.train \
  --epochs 3
