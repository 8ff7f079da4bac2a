apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: depth
  namespace: vision
spec:
  nprocPerNode: {{ .Values.gpusPerNode | quote }}
  runPolicy: {cleanPodPolicy: Running}
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      restartPolicy: Never
      template:
        spec:
          containers:
            - name: pytorch
              image: registry.example.com/vision/depth:0.9.2
              command: [torchrun, train.py]
              resources:
                limits:
                  nvidia.com/gpu: {{ .Values.gpusPerNode }}
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
    {{- if gt (int .Values.nodes) 1 }}
    Worker:
      replicas: {{ sub .Values.nodes 1 }}
      restartPolicy: Never
      template:
        spec:
          containers:
            - name: pytorch
              image: registry.example.com/vision/depth:0.9.2
              command: [torchrun, train.py]
              resources:
                limits:
                  nvidia.com/gpu: {{ .Values.gpusPerNode }}
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
    {{- end }}
