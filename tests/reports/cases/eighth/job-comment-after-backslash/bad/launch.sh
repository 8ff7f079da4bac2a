#!/bin/bash
set -euo pipefail
accelerate launch \
  --multi_gpu \
  --num_processes=4 \ # one for each GPU
  -m scenes.train \
  --epochs 3
