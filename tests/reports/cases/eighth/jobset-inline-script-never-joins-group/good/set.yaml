apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: smoke
  namespace: llm
spec:
  replicatedJobs:
    - name: ranks
      template:
        spec:
          parallelism: 2
          completions: 2
          backoffLimit: 0
          template:
            spec:
              restartPolicy: Never
              containers:
                - name: main
                  image: docker.io/pytorch/pytorch:2.5.1-cuda12.4-cudnn9-runtime
                  command: [bash, -c]
                  args:
                    - |
                      set -e
                      cat > /tmp/fit.py <<'PY'
                      import os
                      import torch
                      import torch.distributed as dist
                      torch.cuda.set_device(int(os.environ["LOCAL_RANK"]))
                      dist.init_process_group("nccl")
                      net = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(8, 8).cuda())
                      net(torch.ones(4, 8).cuda()).sum().backward()
                      dist.destroy_process_group()
                      PY
                      exec torchrun --nnodes=2 --nproc-per-node=2 --node-rank="$JOB_COMPLETION_INDEX" --master-addr=smoke-ranks-0-0.smoke /tmp/fit.py
                  resources:
                    limits:
                      nvidia.com/gpu: 2
                  volumeMounts:
                    - {name: shm, mountPath: /dev/shm}
              volumes:
                - name: shm
                  emptyDir: {medium: Memory, sizeLimit: 16Gi}
