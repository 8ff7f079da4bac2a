apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: lm
  namespace: llm
spec:
  failurePolicy: {maxRestarts: 5}
  replicatedJobs:
    - name: ranks
      template:
        spec:
          parallelism: 2
          completions: 2
          backoffLimit: 0
          podFailurePolicy:
            rules:
              - action: FailJob
                onExitCodes: {containerName: main, operator: In, values: [1]}
          template:
            spec:
              restartPolicy: OnFailure
              containers:
                - name: main
                  image: registry.example.com/llm/lm:3.0.0
                  command: [bash, -c]
                  args:
                    - exec torchrun --nnodes=2 --nproc-per-node=8 --node-rank=$JOB_COMPLETION_INDEX --master-addr=lm-ranks-0-0.lm --master-port=29500 pretrain.py
                  resources:
                    limits:
                      nvidia.com/gpu: 8
                  volumeMounts:
                    - {name: shm, mountPath: /dev/shm}
              volumes:
                - name: shm
                  emptyDir: {medium: Memory, sizeLimit: 8Gi}
