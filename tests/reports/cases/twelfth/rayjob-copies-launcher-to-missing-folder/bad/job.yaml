apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: sft
  namespace: ml
spec:
  entrypoint: bash -c 'cp /tmp/scripts/run.sh /workspace/eks/scripts/ && bash /workspace/eks/scripts/run.sh'
  shutdownAfterJobFinishes: true
  rayClusterSpec:
    rayVersion: 2.46.0
    headGroupSpec:
      rayStartParams: {}
      template:
        spec:
          containers:
            - name: ray-head
              image: registry.example.com/ml/sft:0.4.0
              resources:
                limits: {cpu: 8, memory: 32Gi}
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
                - {name: scripts, mountPath: /tmp/scripts}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
            - name: scripts
              configMap: {name: sft-launcher}
    workerGroupSpecs:
      - groupName: gpu
        replicas: 2
        minReplicas: 2
        maxReplicas: 2
        rayStartParams: {}
        template:
          spec:
            containers:
              - name: ray-worker
                image: registry.example.com/ml/sft:0.4.0
                resources:
                  limits: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8}
                volumeMounts:
                  - {name: shm, mountPath: /dev/shm}
                  - {name: scripts, mountPath: /tmp/scripts}
            volumes:
              - name: shm
                emptyDir: {medium: Memory, sizeLimit: 16Gi}
              - name: scripts
                configMap: {name: sft-launcher}
