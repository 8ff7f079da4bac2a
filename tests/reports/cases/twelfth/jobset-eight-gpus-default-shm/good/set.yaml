apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: titan
  namespace: ml
spec:
  failurePolicy: {maxRestarts: 2}
  replicatedJobs:
    - name: slice
      replicas: 1
      template:
        spec:
          parallelism: 2
          completions: 2
          completionMode: Indexed
          backoffLimit: 0
          template:
            spec:
              restartPolicy: Never
              containers:
                - name: train
                  image: registry.example.com/ml/titan:0.2.0
                  command:
                    - bash
                    - -c
                    - |
                      exec torchrun --nnodes=2 --nproc-per-node=8 --node-rank="$JOB_COMPLETION_INDEX" \
                        --master-addr=titan-slice-0-0.titan --master-port=29500 train.py
                  resources:
                    limits:
                      nvidia.com/gpu: 8
                  volumeMounts:
                    - {name: shm, mountPath: /dev/shm}
              volumes:
                - name: shm
                  emptyDir: {medium: Memory, sizeLimit: 16Gi}
