apiVersion: batch/v1
kind: Job
metadata:
  name: embedder
  namespace: search
spec:
  backoffLimit: 2
  template:
    spec:
      restartPolicy: Never
      nodeSelector:
        cloud.google.com/gke-accelerator: nvidia-l4
      containers:
        - name: main
          image: registry.example.com/search/embedder:0.2.1
          command: [python, train.py, --device=cuda]
          env:
            - {name: LD_LIBRARY_PATH, value: /usr/local/lib}
          resources:
            limits:
              nvidia.com/gpu: 1
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 16Gi}
