apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata:
  name: folding
  namespace: bio
spec:
  schedulerName: volcano
  queue: default
  minAvailable: 2
  maxRetry: 3
  networkTopology:
    mode: hard
    highestTierName: leaf-switch
  policies:
    - {event: PodFailed, action: RestartJob}
  tasks:
    - name: fit
      replicas: 2
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: main
              image: registry.example.com/bio/folding:1.0.0
              command: [python, fit_fold.py, "--fold=$(FOLD)"]
              env:
                - name: FOLD
                  valueFrom:
                    fieldRef: {fieldPath: "metadata.annotations['volcano.sh/task-index']"}
              resources:
                limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
