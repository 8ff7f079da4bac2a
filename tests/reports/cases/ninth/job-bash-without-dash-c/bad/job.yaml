apiVersion: batch/v1
kind: Job
metadata:
  name: classifier
  namespace: vision
spec:
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example.com/vision/classifier:0.8.0
          command: [/bin/bash]
          args: ["python train.py --epochs 20"]
          resources:
            limits:
              nvidia.com/gpu: 1
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 8Gi}
