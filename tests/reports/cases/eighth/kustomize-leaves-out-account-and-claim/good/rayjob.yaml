apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: adapter
spec:
  entrypoint: python fit.py
  shutdownAfterJobFinishes: true
  rayClusterSpec:
    headGroupSpec:
      rayStartParams: {}
      template:
        spec:
          serviceAccountName: tuner
          containers:
            - name: head
              image: registry.example.com/ml/ray:2.46.0
              resources:
                limits: {cpu: "4", memory: 16Gi}
              volumeMounts:
                - {name: checkpoints, mountPath: /checkpoints}
          volumes:
            - name: checkpoints
              persistentVolumeClaim: {claimName: checkpoints}
    workerGroupSpecs:
      - groupName: gpu
        replicas: 2
        minReplicas: 2
        maxReplicas: 2
        rayStartParams: {}
        template:
          spec:
            serviceAccountName: tuner
            containers:
              - name: worker
                image: registry.example.com/ml/ray:2.46.0
                resources:
                  limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
                volumeMounts:
                  - {name: checkpoints, mountPath: /checkpoints}
            volumes:
              - name: checkpoints
                persistentVolumeClaim: {claimName: checkpoints}
