apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: decoder
  namespace: llm
  annotations:
    alpha.jobset.sigs.k8s.io/exclusive-topology: cloud.google.com/gke-nodepool
spec:
  failurePolicy: {maxRestarts: 3}
  replicatedJobs:
    - name: ranks
      template:
        spec:
          parallelism: 4
          completions: 4
          backoffLimit: 0
          template:
            spec:
              restartPolicy: Never
              nodeSelector:
                cloud.google.com/gke-spot: "true"
                cloud.google.com/gke-tpu-accelerator: tpu-v6e-slice
                cloud.google.com/gke-tpu-topology: 4x4
              tolerations:
                - {key: cloud.google.com/gke-spot, operator: Exists, effect: NoSchedule}
              containers:
                - name: main
                  image: registry.example.com/llm/decoder:0.7.0
                  command: [python, train.py, --checkpoint_dir=gs://example-runs/decoder, --resume]
                  resources:
                    limits:
                      google.com/tpu: 4
