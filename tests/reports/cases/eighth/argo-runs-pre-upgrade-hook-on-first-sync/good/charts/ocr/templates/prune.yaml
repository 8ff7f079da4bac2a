apiVersion: batch/v1
kind: Job
metadata:
  name: {{ .Release.Name }}-prune
  annotations:
    helm.sh/hook: post-upgrade
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: {{ .Values.image }}
          command: [python, prune_old_runs.py, /runs]
          resources:
            limits: {cpu: "1", memory: 1Gi}
          volumeMounts:
            - {name: runs, mountPath: /runs}
      volumes:
        - name: runs
          persistentVolumeClaim:
            claimName: {{ .Release.Name }}-runs
