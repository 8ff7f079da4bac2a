apiVersion: batch/v1
kind: Job
metadata:
  name: detector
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
          image: registry.example.com/ml/detector:3.4.0
          command: [python, train.py, --data=/data, --out=/runs]
          resources:
            limits:
              nvidia.com/gpu: 1
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
            - {name: data, mountPath: /data}
            - {name: runs, mountPath: /runs}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 16Gi}
        - name: data
          persistentVolumeClaim: {claimName: data}
        - name: runs
          persistentVolumeClaim: {claimName: runs}
