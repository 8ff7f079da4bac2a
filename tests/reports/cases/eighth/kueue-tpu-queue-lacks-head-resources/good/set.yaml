apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: distill
  namespace: llm
  labels:
    kueue.x-k8s.io/queue-name: daily
spec:
  failurePolicy: {maxRestarts: 2}
  successPolicy:
    operator: All
    targetReplicatedJobs: [head]
  replicatedJobs:
    - name: head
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
                  image: registry.example.com/llm/distill:0.4.0
                  command: [python, drive.py]
                  resources:
                    limits: {cpu: "8", memory: 32Gi}
    - name: worker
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
                cloud.google.com/gke-tpu-accelerator: tpu-v6e-slice
                cloud.google.com/gke-tpu-topology: 2x2
              containers:
                - name: main
                  image: registry.example.com/llm/distill:0.4.0
                  command: [python, serve_chips.py]
                  resources:
                    limits: {google.com/tpu: 4}
