apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: nightly
  namespace: ml
spec:
  ttlSecondsAfterFinished: 43200
  failurePolicy: {maxRestarts: 2}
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
                  image: registry.example.com/ml/nightly:1.0.2
                  command: [bash, -c]
                  args:
                    - exec torchrun --nnodes=2 --nproc-per-node=8 --node-rank="$JOB_COMPLETION_INDEX" --master-addr=nightly-ranks-0-0.nightly train.py
                  resources:
                    limits:
                      nvidia.com/gpu: 8
                  volumeMounts:
                    - {name: shm, mountPath: /dev/shm}
              volumes:
                - name: shm
                  emptyDir: {medium: Memory, sizeLimit: 16Gi}
