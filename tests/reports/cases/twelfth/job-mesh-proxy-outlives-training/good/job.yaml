apiVersion: batch/v1
kind: Job
metadata:
  name: forecaster
  namespace: ml
spec:
  backoffLimit: 2
  template:
    metadata:
      labels:
        app: forecaster
        sidecar.istio.io/inject: "false"
    spec:
      restartPolicy: Never
      containers:
        - name: train
          image: registry.example.com/ml/forecaster:1.1.0
          command: [python, train.py]
          resources:
            limits:
              nvidia.com/gpu: 1
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 16Gi}
