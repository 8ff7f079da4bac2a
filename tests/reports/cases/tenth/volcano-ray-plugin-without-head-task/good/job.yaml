apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata:
  name: rl-pool
  namespace: games
spec:
  schedulerName: volcano
  maxRetry: 2
  minAvailable: 3
  plugins:
    svc: []
    ray: [--head=head, --worker=worker]
  tasks:
    - name: head
      replicas: 1
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: head
              image: registry.example.com/ml/ray:2.49.0
              resources:
                limits: {cpu: "8", memory: 32Gi}
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
    - name: worker
      replicas: 2
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: worker
              image: registry.example.com/ml/ray:2.49.0
              resources:
                limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
