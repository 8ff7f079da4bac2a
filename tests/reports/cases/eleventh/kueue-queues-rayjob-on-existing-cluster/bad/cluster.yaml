apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: shared
  namespace: shop
  labels:
    kueue.x-k8s.io/queue-name: daily
spec:
  headGroupSpec:
    rayStartParams: {num-cpus: "0"}
    template:
      spec:
        containers:
          - name: head
            image: rayproject/ray:2.46.0
            resources:
              limits: {cpu: "4", memory: 16Gi}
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
              image: rayproject/ray:2.46.0
              resources:
                limits: {cpu: "8", memory: 64Gi, nvidia.com/gpu: 1}
