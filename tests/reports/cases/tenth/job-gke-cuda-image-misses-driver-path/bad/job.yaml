apiVersion: batch/v1
kind: Job
metadata:
  name: surrogate
  namespace: ml
spec:
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      nodeSelector:
        cloud.google.com/gke-accelerator: nvidia-l4
      containers:
        - name: main
          image: nvidia/cuda:12.8.1-cudnn-devel-ubuntu22.04
          command:
            - bash
            - -c
            - |
              set -e
              nvidia-smi
              exec /work/env/bin/python /work/train.py
          resources:
            limits:
              nvidia.com/gpu: 1
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
            - {name: work, mountPath: /work}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 16Gi}
        - name: work
          persistentVolumeClaim: {claimName: work}
