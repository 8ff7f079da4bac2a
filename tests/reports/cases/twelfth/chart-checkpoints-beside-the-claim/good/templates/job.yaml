apiVersion: batch/v1
kind: Job
metadata:
  name: embedder
  namespace: ml
spec:
  backoffLimit: 2
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: train
          image: {{ .Values.image }}
          command:
            - python
            - train.py
            - --resume=latest
            - --checkpoint-dir={{ .Values.checkpointDir }}
          resources:
            limits:
              nvidia.com/gpu: 1
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
            - {name: state, mountPath: /data}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 16Gi}
        - name: state
          persistentVolumeClaim: {claimName: embedder-state}
