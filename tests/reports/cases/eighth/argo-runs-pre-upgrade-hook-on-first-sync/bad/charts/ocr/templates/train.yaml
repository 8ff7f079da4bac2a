apiVersion: batch/v1
kind: Job
metadata:
  name: {{ .Release.Name }}-{{ .Values.run }}
spec:
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: {{ .Values.image }}
          command: [python, fit.py, "--out=/runs/{{ .Values.run }}"]
          resources:
            limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
          volumeMounts:
            - {name: runs, mountPath: /runs}
            - {name: shm, mountPath: /dev/shm}
      volumes:
        - name: runs
          persistentVolumeClaim:
            claimName: {{ .Release.Name }}-runs
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 8Gi}
