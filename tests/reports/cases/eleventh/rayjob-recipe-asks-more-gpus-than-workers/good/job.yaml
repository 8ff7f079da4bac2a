apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: grpo
  namespace: rl
spec:
  entrypoint: python /opt/nemo-rl/examples/run_grpo.py --config /recipe/recipe.yaml
  shutdownAfterJobFinishes: true
  rayClusterSpec:
    headGroupSpec:
      rayStartParams: {}
      template:
        spec:
          containers:
            - name: ray-head
              image: registry.example.com/rl/nemo-rl:0.4.0
              resources:
                limits:
                  cpu: 8
                  memory: 64Gi
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
                - {name: recipe, mountPath: /recipe}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
            - name: recipe
              configMap: {name: grpo-recipe}
    workerGroupSpecs:
      - groupName: gpu
        replicas: 4
        minReplicas: 4
        maxReplicas: 4
        rayStartParams: {}
        template:
          spec:
            containers:
              - name: ray-worker
                image: registry.example.com/rl/nemo-rl:0.4.0
                resources:
                  limits:
                    nvidia.com/gpu: 4
                    cpu: 48
                    memory: 400Gi
                volumeMounts:
                  - {name: shm, mountPath: /dev/shm}
            volumes:
              - name: shm
                emptyDir: {medium: Memory, sizeLimit: 16Gi}
