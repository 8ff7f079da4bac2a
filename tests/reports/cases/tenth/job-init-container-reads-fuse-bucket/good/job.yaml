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
      containers:
        - name: main
          image: registry.example.com/ml/tagger:5.0.0
          command: [sh, -c, python verify.py /data && exec python train.py --data=/data]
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
