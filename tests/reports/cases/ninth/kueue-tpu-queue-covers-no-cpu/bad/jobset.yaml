apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: decoder
  namespace: llm
  labels:
    kueue.x-k8s.io/queue-name: daily
spec:
  failurePolicy: {maxRestarts: 2}
  replicatedJobs:
    - name: slice
      replicas: 1
      template:
        spec:
          parallelism: 1
          completions: 1
          backoffLimit: 0
          template:
            spec:
              restartPolicy: Never
              nodeSelector:
                cloud.google.com/gke-tpu-accelerator: tpu-v5-lite-podslice
                cloud.google.com/gke-tpu-topology: 2x2
              containers:
                - name: main
                  image: registry.example.com/llm/decoder:1.0.0
                  command: [python, fit.py]
                  resources:
                    limits: {cpu: "8", memory: 32Gi, google.com/tpu: 4}
