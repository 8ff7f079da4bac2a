apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: engine
  namespace: serving
spec:
  headGroupSpec:
    rayStartParams: {}
    template:
      metadata:
        labels: {{- toYaml .Values.podLabels | nindent 10 }}
      spec:
        containers:
          - name: head
            image: registry.example.com/llm/ray-vllm:2.48.0
            resources:
              limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
  workerGroupSpecs:
    - groupName: gpu
      replicas: 2
      minReplicas: 2
      maxReplicas: 2
      rayStartParams: {}
      template:
        spec:
          containers:
            - name: worker
              image: registry.example.com/llm/ray-vllm:2.48.0
              resources:
                limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
