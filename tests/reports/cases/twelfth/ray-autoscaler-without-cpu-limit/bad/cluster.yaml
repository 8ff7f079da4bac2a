apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: features
  namespace: ml
spec:
  rayVersion: 2.38.0
  enableInTreeAutoscaling: true
  headGroupSpec:
    rayStartParams: {}
    template:
      spec:
        containers:
          - name: head
            image: rayproject/ray:2.38.0-py39-cpu
            resources:
              limits: {cpu: "4", memory: 16Gi}
  workerGroupSpecs:
    - groupName: cpu
      replicas: 1
      minReplicas: 1
      maxReplicas: 6
      rayStartParams: {}
      template:
        spec:
          containers:
            - name: worker
              image: rayproject/ray:2.38.0-py39-cpu
              resources:
                requests: {cpu: "2", memory: 8Gi}
                limits: {memory: 8Gi}
