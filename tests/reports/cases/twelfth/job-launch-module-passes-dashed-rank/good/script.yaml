apiVersion: v1
kind: ConfigMap
metadata:
  name: coder-script
  namespace: ml
data:
  finetune.py: |
    import argparse
    import torch
    import torch.distributed as dist

    parser = argparse.ArgumentParser()
    parser.add_argument("--local-rank", type=int, default=0)
    args = parser.parse_args()
    torch.cuda.set_device(args.local_rank)
    dist.init_process_group("nccl")
    model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(64, 1).cuda())
    opt = torch.optim.SGD(model.parameters(), lr=0.01)
    for _ in range(1000):
        opt.zero_grad()
        model(torch.randn(32, 64).cuda()).square().mean().backward()
        opt.step()
    dist.destroy_process_group()
