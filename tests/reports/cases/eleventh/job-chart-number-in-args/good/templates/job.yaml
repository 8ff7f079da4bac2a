apiVersion: batch/v1
kind: Job
metadata:
  name: classifier
  namespace: vision
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example.com/vision/classifier:4.0.0
          command: [python, train.py]
          args:
            - --batch-size
            - "128"
            - --epochs
            - {{ .Values.epochs | quote }}
          resources:
            limits:
              nvidia.com/gpu: 1
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 16Gi}
