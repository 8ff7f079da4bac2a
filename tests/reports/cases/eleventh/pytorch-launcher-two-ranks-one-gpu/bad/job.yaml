apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: skills
  namespace: llm
spec:
  runPolicy: {cleanPodPolicy: Running}
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      restartPolicy: Never
      template:
        spec:
          containers:
            - name: pytorch
              image: registry.example.com/llm/skills:0.5.0
              command: [bash, -c]
              args:
                - |
                  mkdir -p /tmp/data
                  exec torchrun --nnodes 2 --nproc_per_node 2 --node_rank "$RANK" --rdzv_endpoint "$MASTER_ADDR:$MASTER_PORT" train.py
              resources:
                limits:
                  nvidia.com/gpu: 1
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
    Worker:
      replicas: 1
      restartPolicy: Never
      template:
        spec:
          containers:
            - name: pytorch
              image: registry.example.com/llm/skills:0.5.0
              command: [bash, -c]
              args:
                - |
                  mkdir -p /tmp/data
                  exec torchrun --nnodes 2 --nproc_per_node 2 --node_rank "$RANK" --rdzv_endpoint "$MASTER_ADDR:$MASTER_PORT" train.py
              resources:
                limits:
                  nvidia.com/gpu: 1
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
