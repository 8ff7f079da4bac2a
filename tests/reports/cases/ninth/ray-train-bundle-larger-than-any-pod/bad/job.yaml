apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: digits
  namespace: vision
spec:
  entrypoint: python /home/ray/code/fit.py
  shutdownAfterJobFinishes: true
  runtimeEnvYAML: |
    env_vars:
      NUM_WORKERS: "2"
      CPUS_PER_WORKER: "2"
  rayClusterSpec:
    rayVersion: 2.34.0
    headGroupSpec:
      rayStartParams: {}
      template:
        spec:
          containers:
            - name: head
              image: registry.example.com/ml/ray-torch:2.34.0
              volumeMounts:
                - {name: code, mountPath: /home/ray/code}
              resources:
                limits: {cpu: "2", memory: 16Gi}
          volumes:
            - name: code
              configMap: {name: digits-code}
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
                image: registry.example.com/ml/ray-torch:2.34.0
                resources:
                  limits: {cpu: "2", memory: 8Gi}
