framework: mpi
image: registry.example.com/ml/nccl-tests:2.13.10
command: all_reduce_perf -b 8 -e 1G -f 2
nodes: 2
machine: l4
timeout: 30m
