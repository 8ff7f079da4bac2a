apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: captions
  namespace: media
spec:
  entrypoint: python -m captions.fit
  shutdownAfterJobFinishes: true
  submitterPodTemplate:
    spec:
      restartPolicy: Never
      containers:
        - name: submitter
          image: registry.example.com/media/ray:2.46.0
          resources:
            limits: {cpu: "1", memory: 2Gi}
  rayClusterSpec:
    headGroupSpec:
      rayStartParams: {num-cpus: "0"}
      template:
        spec:
          containers:
            - name: head
              image: registry.example.com/media/ray:2.46.0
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
                image: registry.example.com/media/ray:2.46.0
                resources:
                  limits: {cpu: "8", memory: 64Gi, nvidia.com/gpu: 1}
