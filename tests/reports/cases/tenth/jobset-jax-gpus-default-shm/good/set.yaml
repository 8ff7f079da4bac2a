apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: decoder
  namespace: ml
spec:
  failurePolicy: {maxRestarts: 2}
  replicatedJobs:
    - name: slice
      template:
        spec:
          parallelism: 2
          completions: 2
          backoffLimit: 0
          template:
            spec:
              restartPolicy: Never
              nodeSelector:
                cloud.google.com/gke-accelerator: nvidia-h100-mega-80gb
              containers:
                - name: main
                  image: registry.example.com/llm/jax-cuda:0.6.1
                  command: [bash, -c]
                  args:
                    - exec python train.py --coordinator=decoder-slice-0-0.decoder:6002 --processes=2 --process-id="$JOB_COMPLETION_INDEX"
                  resources:
                    limits:
                      nvidia.com/gpu: 8
                  volumeMounts:
                    - {name: shm, mountPath: /dev/shm}
              volumes:
                - name: shm
                  emptyDir: {medium: Memory, sizeLimit: 16Gi}
