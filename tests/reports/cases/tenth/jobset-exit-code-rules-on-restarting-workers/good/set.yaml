apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: tuning
  namespace: ml
spec:
  failurePolicy: {maxRestarts: 3}
  successPolicy: {operator: All, targetReplicatedJobs: [head]}
  replicatedJobs:
    - name: head
      template:
        spec:
          parallelism: 1
          completions: 1
          backoffLimit: 0
          podFailurePolicy:
            rules:
              - action: FailJob
                onExitCodes: {operator: NotIn, values: [137, 143]}
          template:
            spec:
              restartPolicy: Never
              containers:
                - name: main
                  image: registry.example.com/llm/controller:2.0.0
                  command: [python, drive.py, --wait-for-workers=4]
                  resources:
                    limits:
                      cpu: 8
                      memory: 64Gi
                  volumeMounts:
                    - {name: shm, mountPath: /dev/shm}
              volumes:
                - name: shm
                  emptyDir: {medium: Memory, sizeLimit: 16Gi}
    - name: worker
      template:
        spec:
          parallelism: 4
          completions: 4
          backoffLimit: 16
          template:
            spec:
              restartPolicy: OnFailure
              nodeSelector:
                cloud.google.com/gke-tpu-accelerator: tpu-v6e-slice
                cloud.google.com/gke-tpu-topology: 4x4
              containers:
                - name: main
                  image: registry.example.com/llm/executor:2.0.0
                  args: [--controller=tuning-head-0-0.tuning:29001]
                  resources:
                    limits:
                      google.com/tpu: 4
                  volumeMounts:
                    - {name: shm, mountPath: /dev/shm}
              volumes:
                - name: shm
                  emptyDir: {medium: Memory, sizeLimit: 16Gi}
