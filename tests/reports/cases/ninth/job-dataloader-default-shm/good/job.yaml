apiVersion: batch/v1
kind: Job
metadata:
  name: detector
  namespace: vision
spec:
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example.com/vision/pytorch-detector:1.3.0
          command: [python, train.py, --batch-size=16, --num-workers=8]
          resources:
            limits:
              nvidia.com/gpu: 1
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 8Gi}
