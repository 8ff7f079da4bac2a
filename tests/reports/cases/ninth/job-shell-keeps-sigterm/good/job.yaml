apiVersion: batch/v1
kind: Job
metadata:
  name: forecaster
  namespace: ml
spec:
  backoffLimit: 4
  template:
    spec:
      restartPolicy: Never
      terminationGracePeriodSeconds: 300
      containers:
        - name: main
          image: registry.example.com/ml/forecaster:1.7.0
          command: [/bin/sh, -c]
          args:
            - |
              set -e
              exec python3 fit.py --checkpoint-on-sigterm --resume --checkpoint-dir=/state
          resources:
            limits:
              nvidia.com/gpu: 1
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
            - {name: state, mountPath: /state}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 8Gi}
        - name: state
          persistentVolumeClaim: {claimName: forecaster}
