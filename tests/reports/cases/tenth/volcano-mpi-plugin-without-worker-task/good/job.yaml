apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata:
  name: one-node
  namespace: physics
spec:
  schedulerName: volcano
  maxRetry: 2
  minAvailable: 1
  tasks:
    - name: master
      replicas: 1
      policies:
        - {event: TaskCompleted, action: CompleteJob}
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: main
              image: registry.example.com/physics/surrogate:2.0.0
              command: [mpirun, --allow-run-as-root, -np, "4", python, fit.py]
              resources:
                limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 4}
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
