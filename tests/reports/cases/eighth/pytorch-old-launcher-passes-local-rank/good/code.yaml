apiVersion: v1
kind: ConfigMap
metadata:
  name: words-code
  namespace: nlp
data:
  train.py: |
    import argparse
    import os

    import torch
    import torch.distributed as dist

    parser = argparse.ArgumentParser()
    parser.add_argument("--steps", type=int)
    parser.add_argument("--local_rank", type=int, default=os.environ.get("LOCAL_RANK", "0"))
    args = parser.parse_args()

    torch.cuda.set_device(args.local_rank)
    dist.init_process_group("nccl")
    model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(64, 1).cuda())
    optimizer = torch.optim.SGD(model.parameters(), lr=0.01)
    for _ in range(args.steps):
        optimizer.zero_grad()
        model(torch.randn(32, 64).cuda()).square().mean().backward()
        optimizer.step()
    dist.destroy_process_group()
