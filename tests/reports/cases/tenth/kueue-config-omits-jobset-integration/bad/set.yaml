apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: eta-models
  namespace: maps
  labels:
    kueue.x-k8s.io/queue-name: daily
spec:
  replicatedJobs:
    - name: shards
      replicas: 1
      template:
        spec:
          completionMode: Indexed
          parallelism: 4
          completions: 4
          backoffLimit: 0
          template:
            spec:
              restartPolicy: Never
              containers:
                - name: main
                  image: registry.example.com/maps/eta:1.4.0
                  command: [python, fit.py, "--shard=$(JOB_COMPLETION_INDEX)"]
                  resources:
                    limits: {cpu: "8", memory: 32Gi}
