apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: shelves
  namespace: vision
spec:
  runPolicy: {cleanPodPolicy: Running}
  elasticPolicy:
    rdzvBackend: c10d
    minReplicas: 2
    maxReplicas: 2
    maxRestarts: 3
  pytorchReplicaSpecs:
    Worker:
      replicas: 2
      restartPolicy: ExitCode
      template:
        spec:
          containers:
            - name: pytorch
              image: registry.example.com/vision/shelves:1.0.0
              command: [torchrun, detect.py, --epochs=50]
              resources:
                limits:
                  nvidia.com/gpu: 1
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
