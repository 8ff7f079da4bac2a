apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: clicks
  namespace: ads
spec:
  replicatedJobs:
    - name: ranks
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
                  image: registry.example.com/ads/clicks:5.1.0
                  command: [bash, -c]
                  args:
                    - >-
                      exec torchrun --rdzv_backend static --rdzv_endpoint clicks-ranks-0-0.clicks:29500
                      --nnodes 3 --nproc_per_node 2 train.py
                  resources:
                    limits:
                      nvidia.com/gpu: 2
                  volumeMounts:
                    - {name: shm, mountPath: /dev/shm}
              volumes:
                - name: shm
                  emptyDir: {medium: Memory, sizeLimit: 16Gi}
