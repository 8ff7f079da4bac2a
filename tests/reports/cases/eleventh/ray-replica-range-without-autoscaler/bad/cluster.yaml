apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: elastic
  namespace: lidar
spec:
  rayVersion: "2.46.0"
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
      replicas: 1
      minReplicas: 1
      maxReplicas: 8
      rayStartParams: {}
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: worker
              image: rayproject/ray:2.46.0
              resources:
                limits: {cpu: "8", memory: 64Gi, nvidia.com/gpu: 1}
