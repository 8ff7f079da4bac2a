apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: {{ .Release.Name }}
spec:
  nprocPerNode: "8"
  runPolicy: {cleanPodPolicy: Running}
  pytorchReplicaSpecs:
    {{- range $role, $count := dict "Master" 1 "Worker" .Values.workers }}
    {{ $role }}:
      replicas: {{ $count }}
      restartPolicy: Never
      template:
        spec:
          containers:
            - name: pytorch
              {{- with $.Values.envFrom }}
              envFrom:
                {{- toYaml . | nindent 16 }}
              {{- end }}
              image: {{ $.Values.image }}
              command: [torchrun, train.py]
              {{- include "job.env" $ | nindent 14 }}
              resources:
                limits:
                  nvidia.com/gpu: 8
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
    {{- end }}
