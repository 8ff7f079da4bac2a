apiVersion: batch/v1
kind: Job
metadata:
  name: layout
  namespace: ml
spec:
  backoffLimit: 2
  template:
    spec:
      restartPolicy: Never
      nodeSelector:
        cloud.google.com/gke-accelerator: nvidia-l4
      containers:
        - name: train
          image: registry.example.com/ml/layout:0.7.0
          command: [python, train.py, --accelerator=auto]
          resources:
            limits:
              nvidia.com/gpu: 1
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 16Gi}
