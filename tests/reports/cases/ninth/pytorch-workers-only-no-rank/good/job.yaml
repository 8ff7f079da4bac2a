apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: ddp-smoke
  namespace: ml
spec:
  runPolicy: {cleanPodPolicy: Running}
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      restartPolicy: Never
      template: &pod
        spec:
          containers:
            - name: pytorch
              image: registry.example.com/ml/torch:2.8.0
              command: [python, -c]
              args:
                - |
                  import torch, torch.distributed as dist
                  dist.init_process_group("nccl")
                  total = torch.ones(8, device="cuda")
                  dist.all_reduce(total)
                  print(dist.get_rank(), total[0].item())
                  dist.destroy_process_group()
              resources:
                limits:
                  nvidia.com/gpu: 1
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
    Worker:
      replicas: 1
      restartPolicy: Never
      template: *pod
