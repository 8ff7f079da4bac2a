apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: captions
  namespace: media
spec:
  headGroupSpec:
    rayStartParams: {}
    template:
      spec:
        containers:
          - name: head
            image: rayproject/ray:2.54.1-py310-gpu
            readinessProbe:
              exec:
                command: [bash, -c, ray health-check --component ray_client_server_handle]
              initialDelaySeconds: 10
              periodSeconds: 20
              timeoutSeconds: 15
              failureThreshold: 30
            resources:
              limits: {cpu: "2", memory: 16Gi}
  workerGroupSpecs:
    - groupName: fit
      replicas: 2
      minReplicas: 2
      maxReplicas: 2
      rayStartParams: {}
      template:
        spec:
          containers:
            - name: worker
              image: rayproject/ray:2.54.1-py310-gpu
              resources:
                limits: {cpu: "8", memory: 64Gi, nvidia.com/gpu: 1}
