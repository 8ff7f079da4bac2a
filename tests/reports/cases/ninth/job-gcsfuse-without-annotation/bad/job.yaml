apiVersion: batch/v1
kind: Job
metadata:
  name: tuner
  namespace: llm
spec:
  backoffLimit: 1
  template:
    metadata:
      labels: {app: tuner}
    spec:
      restartPolicy: Never
      serviceAccountName: tuner
      containers:
        - name: main
          image: registry.example.com/llm/tuner:1.5.0
          command: [python, tune.py, --weights=/weights/base]
          resources:
            limits:
              nvidia.com/gpu: 1
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
            - {name: weights, mountPath: /weights}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 8Gi}
        - name: weights
          csi:
            driver: gcsfuse.csi.storage.gke.io
            volumeAttributes: {bucketName: acme-model-weights, mountOptions: implicit-dirs}
