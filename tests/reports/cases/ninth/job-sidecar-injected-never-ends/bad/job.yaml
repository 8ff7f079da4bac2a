apiVersion: batch/v1
kind: Job
metadata:
  name: embedder
  namespace: recs
spec:
  backoffLimit: 1
  template:
    metadata:
      labels:
        app: embedder
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example.com/recs/embedder:2.3.0
          command: [python, fit.py]
          resources:
            limits:
              nvidia.com/gpu: 1
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 8Gi}
