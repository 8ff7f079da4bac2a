apiVersion: ray.io/v1alpha1
kind: RayCluster
metadata:
  name: tuning
  namespace: ml
spec:
  headGroupSpec:
    serviceType: ClusterIP
    replicas: 1
    rayStartParams: {block: "true", dashboard-host: 0.0.0.0}
    template:
      spec:
        containers:
          - name: head
            image: registry.example.com/ml/ray:2.0.1
            resources:
              limits: {cpu: "4", memory: 16Gi}
  workerGroupSpecs:
    - groupName: gpu
      replicas: 3
      minReplicas: 3
      maxReplicas: 3
      rayStartParams: {block: "true"}
      template:
        spec:
          containers:
            - name: worker
              image: registry.example.com/ml/ray:2.0.1
              resources:
                limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
