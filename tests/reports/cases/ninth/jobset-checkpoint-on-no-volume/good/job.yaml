apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: resnet
  namespace: vision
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
                  image: registry.example.com/vision/resnet:1.0.0
                  command: [bash, -c]
                  args:
                    - exec torchrun --nnodes=2 --nproc-per-node=2 --node-rank=$JOB_COMPLETION_INDEX --master-addr=resnet-ranks-0-0.resnet --master-port=29500 train.py --checkpoint-dir=/checkpoints
                  resources:
                    limits:
                      nvidia.com/gpu: 2
                  volumeMounts:
                    - {name: shm, mountPath: /dev/shm}
                    - {name: checkpoints, mountPath: /checkpoints}
              volumes:
                - name: shm
                  emptyDir: {medium: Memory, sizeLimit: 8Gi}
                - name: checkpoints
                  persistentVolumeClaim: {claimName: resnet-checkpoints}
