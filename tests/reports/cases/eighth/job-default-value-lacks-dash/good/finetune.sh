#!/bin/bash
set -e
NNODES=${NNODES:-1}
NODE_RANK=${JOB_COMPLETION_INDEX:-0}
MASTER_ADDR=${MASTER_ADDR:-localhost}
MASTER_PORT=${MASTER_PORT:-6001}
LAUNCH="--nproc_per_node 8 --nnodes $NNODES --node_rank $NODE_RANK --master_addr $MASTER_ADDR --master_port $MASTER_PORT"
exec torchrun $LAUNCH finetune.py
