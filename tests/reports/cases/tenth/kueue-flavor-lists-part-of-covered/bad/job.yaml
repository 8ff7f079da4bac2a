apiVersion: batch/v1
kind: Job
metadata:
  name: baseline
  namespace: perf
  labels:
    kueue.x-k8s.io/queue-name: runs
spec:
  suspend: true
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example.com/perf/baseline:1.2.0
          command: [python, fit.py]
          resources:
            limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 8Gi}
