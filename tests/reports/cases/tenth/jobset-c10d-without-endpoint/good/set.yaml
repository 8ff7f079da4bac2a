apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: mixer
  namespace: ml
spec:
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
                  image: registry.example.com/ml/mixer:0.7.0
                  command:
                    - torchrun
                    - --nnodes=2
                    - --nproc-per-node=8
                    - --rdzv-id=mixer
                    - --rdzv-backend=c10d
                    - --rdzv-endpoint=mixer-ranks-0-0.mixer:29400
                    - mix.py
                  resources:
                    limits:
                      nvidia.com/gpu: 8
                  volumeMounts:
                    - {name: shm, mountPath: /dev/shm}
              volumes:
                - name: shm
                  emptyDir: {medium: Memory, sizeLimit: 16Gi}
