apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: uplift
  namespace: recs
spec:
  entrypoint: python fit.py
  shutdownAfterJobFinishes: true
  submissionMode: K8sJobMode
  runtimeEnvYAML: |
    working_dir: https://files.example.com/recs/uplift-1.3.0.zip
    pip:
      - -r ${RAY_RUNTIME_ENV_CREATE_WORKING_DIR}/requirements.txt
  rayClusterSpec:
    headGroupSpec:
      rayStartParams: {}
      template:
        spec:
          containers:
            - name: head
              image: registry.example.com/ml/ray:2.46.0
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
                image: registry.example.com/ml/ray:2.46.0
                resources:
                  limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
