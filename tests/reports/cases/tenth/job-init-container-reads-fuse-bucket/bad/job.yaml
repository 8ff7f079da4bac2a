apiVersion: batch/v1
kind: Job
metadata:
  name: tagger
  namespace: ml
spec:
  backoffLimit: 1
  template:
    metadata:
      annotations:
        gke-gcsfuse/volumes: "true"
    spec:
      restartPolicy: Never
      initContainers:
        - name: verify
          image: registry.example.com/ml/tagger:5.0.0
          command: [python, verify.py, /data]
          volumeMounts:
            - {name: data, mountPath: /data}
      containers:
        - name: main
          image: registry.example.com/ml/tagger:5.0.0
          command: [python, train.py, --data=/data]
          resources:
            limits:
              nvidia.com/gpu: 1
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
            - {name: data, mountPath: /data}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 16Gi}
        - name: data
          persistentVolumeClaim: {claimName: data}
