#!/bin/bash
set -eo pipefail
git clone https://git.example.com/llm/recipes.git /tmp/recipes
cd /tmp/recipes
git checkout "$RECIPE_REF"
git submodule update --init
exec torchrun --nnodes=2 --nproc-per-node=8 --node-rank="$JOB_COMPLETION_INDEX" --master-addr=bridge-ranks-0-0.bridge pretrain.py
