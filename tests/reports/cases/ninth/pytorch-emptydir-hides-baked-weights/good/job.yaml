apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: detr
  namespace: vision
spec:
  runPolicy: {cleanPodPolicy: Running, backoffLimit: 6}
  elasticPolicy:
    rdzvBackend: c10d
    minReplicas: 2
    maxReplicas: 2
    maxRestarts: 3
  pytorchReplicaSpecs:
    Worker:
      replicas: 2
      restartPolicy: OnFailure
      template:
        spec:
          containers:
            - name: pytorch
              image: registry.example.com/vision/detr:1.0.0
              command: [torchrun, detect.py]
              env:
                - {name: HF_HOME, value: /workspace/cache}
                - {name: HF_HUB_OFFLINE, value: "1"}
              resources:
                limits:
                  nvidia.com/gpu: 1
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
