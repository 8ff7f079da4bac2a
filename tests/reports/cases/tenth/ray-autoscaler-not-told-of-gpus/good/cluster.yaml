apiVersion: ray.io/v1alpha1
kind: RayCluster
metadata:
  name: sweeps
  namespace: recs
spec:
  rayVersion: "1.13.0"
  enableInTreeAutoscaling: true
  headGroupSpec:
    serviceType: ClusterIP
    replicas: 1
    rayStartParams: {block: "true", dashboard-host: 0.0.0.0}
    template:
      spec:
        containers:
          - name: head
            image: registry.example.com/ml/ray:1.13.0
            resources:
              limits: {cpu: "8", memory: 32Gi}
  workerGroupSpecs:
    - groupName: gpu
      replicas: 0
      minReplicas: 0
      maxReplicas: 4
      rayStartParams: {block: "true", num-gpus: "1"}
      template:
        spec:
          containers:
            - name: worker
              image: registry.example.com/ml/ray:1.13.0
              resources:
                limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
