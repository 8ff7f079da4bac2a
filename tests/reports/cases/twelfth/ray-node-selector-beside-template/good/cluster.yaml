# For GKE Autopilot.
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: embedder
  namespace: ml
spec:
  enableInTreeAutoscaling: true
  headGroupSpec:
    rayStartParams: {}
    template:
      spec:
        containers:
          - name: head
            image: registry.example.com/ml/ray:2.40.0
            resources:
              limits: {cpu: "4", memory: 16Gi}
  workerGroupSpecs:
    - groupName: gpu
      replicas: 1
      minReplicas: 1
      maxReplicas: 4
      rayStartParams: {}
      template:
        spec:
          nodeSelector:
            cloud.google.com/gke-accelerator: nvidia-l4
          containers:
            - name: worker
              image: registry.example.com/ml/ray:2.40.0
              resources:
                limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
