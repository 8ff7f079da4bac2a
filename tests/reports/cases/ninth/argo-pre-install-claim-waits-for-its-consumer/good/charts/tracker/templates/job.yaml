apiVersion: batch/v1
kind: Job
metadata:
  name: tracker-{{ .Values.tag | replace "." "-" }}
spec:
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example.com/video/tracker:{{ .Values.tag }}
          command: [python, fit.py]
          resources:
            limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
            - {name: checkpoints, mountPath: /checkpoints}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 8Gi}
        - name: checkpoints
          persistentVolumeClaim: {claimName: checkpoints}
