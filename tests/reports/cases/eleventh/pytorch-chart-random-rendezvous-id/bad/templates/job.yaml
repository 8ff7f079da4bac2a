apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: gpt
  namespace: llm
spec:
  nprocPerNode: "8"
  runPolicy: {cleanPodPolicy: Running}
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      restartPolicy: Never
      template:
        spec:
          containers:
            - name: pytorch
              image: registry.example.com/llm/gpt:25.3.0
              command: [bash, /scripts/train.sh]
              env:
                - name: NODES
                  value: {{ .Values.nodes | quote }}
              resources:
                limits:
                  nvidia.com/gpu: 8
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
                - {name: scripts, mountPath: /scripts}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
            - name: scripts
              configMap: {name: gpt-scripts}
    Worker:
      replicas: {{ sub .Values.nodes 1 }}
      restartPolicy: Never
      template:
        spec:
          containers:
            - name: pytorch
              image: registry.example.com/llm/gpt:25.3.0
              command: [bash, /scripts/train.sh]
              env:
                - name: NODES
                  value: {{ .Values.nodes | quote }}
              resources:
                limits:
                  nvidia.com/gpu: 8
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
                - {name: scripts, mountPath: /scripts}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
            - name: scripts
              configMap: {name: gpt-scripts}
