apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: mixture
  namespace: llm
spec:
  failurePolicy: {maxRestarts: 3}
  replicatedJobs:
    - name: leader
      replicas: 1
      template:
        spec:
          parallelism: 1
          completions: 1
          backoffLimit: 0
          template:
            spec:
              restartPolicy: Never
              containers:
                - name: main
                  image: registry.example.com/llm/mixture:5.0.0
                  command: [bash, -c]
                  args:
                    - |
                      exec torchrun --nnodes=4 --nproc-per-node=8 --node-rank=0 --master-addr=mixture-leader-0-0.mixture train.py
                  resources:
                    limits:
                      nvidia.com/gpu: 8
                  volumeMounts:
                    - {name: shm, mountPath: /dev/shm}
              volumes:
                - name: shm
                  emptyDir: {medium: Memory, sizeLimit: 16Gi}
    - name: follower
      replicas: 1
      template:
        spec:
          parallelism: 3
          completions: 3
          backoffLimit: 0
          template:
            spec:
              restartPolicy: Never
              containers:
                - name: main
                  image: registry.example.com/llm/mixture:5.0.0
                  command: [bash, -c]
                  args:
                    - |
                      exec torchrun --nnodes=4 --nproc-per-node=8 --node-rank="$((JOB_COMPLETION_INDEX + 1))" --master-addr=mixture-leader-0-0.mixture train.py
                  resources:
                    limits:
                      nvidia.com/gpu: 8
                  volumeMounts:
                    - {name: shm, mountPath: /dev/shm}
              volumes:
                - name: shm
                  emptyDir: {medium: Memory, sizeLimit: 16Gi}
