apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: {{ .Release.Name }}
  namespace: {{ .Release.Namespace }}
spec:
  runPolicy: {backoffLimit: 2}
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      restartPolicy: OnFailure
      template:
        spec:
          containers:
            - name: pytorch
              image: {{ .Values.image }}
              command: [python, fit.py]
              env:
                {{- toYaml .Values.extraEnv | nindent 16 }}
              resources:
                limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
    Worker:
      replicas: {{ .Values.worker.replicas }}
      restartPolicy: OnFailure
      template:
        spec:
          containers:
            - name: pytorch
              image: {{ .Values.image }}
              command: [python, fit.py]
              env:
                {{- toYaml .Values.extraEnv | nindent 16 }}
              resources:
                limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
