apiVersion: batch/v1
kind: Job
metadata:
  name: detector
  namespace: vision
  labels:
    kueue.x-k8s.io/queue-name: daily
spec:
  suspend: true
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example.com/vision/detector:2.2.0
          command: [python, fit.py]
          resources:
            limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 8Gi}
