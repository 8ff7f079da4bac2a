apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: tagger
  namespace: sandbox
spec:
  failurePolicy: {maxRestarts: 2}
  replicatedJobs:
    - name: fit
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
                  image: registry.example.com/nlp/tagger:1.2.0
                  command: [python, fit.py]
                  resources:
                    limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
                  volumeMounts:
                    - {name: shm, mountPath: /dev/shm}
              volumes:
                - name: shm
                  emptyDir: {medium: Memory, sizeLimit: 8Gi}
