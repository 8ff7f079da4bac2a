apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: {{ .Release.Name }}
  namespace: {{ .Release.Namespace }}
  labels:
    kueue.x-k8s.io/queue-name: {{ .Values.queue }}
spec:
  nprocPerNode: "1"
  runPolicy: {cleanPodPolicy: Running, backoffLimit: 2}
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      restartPolicy: Never
      template:
        spec:
          containers:
            - name: pytorch
              image: registry.example.com/llm/pretrain:4.0.0
              command: [torchrun, fit.py]
              resources:
                limits: {cpu: "8", memory: 64Gi, nvidia.com/gpu: 1}
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
    Worker:
      replicas: 3
      restartPolicy: Never
      template:
        spec:
          containers:
            - name: pytorch
              image: registry.example.com/llm/pretrain:4.0.0
              command: [torchrun, fit.py]
              resources:
                limits: {cpu: "8", memory: 64Gi, nvidia.com/gpu: 1}
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
