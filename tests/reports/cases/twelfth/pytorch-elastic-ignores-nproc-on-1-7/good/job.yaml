apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: tagger
  namespace: ml
spec:
  elasticPolicy:
    rdzvBackend: c10d
    minReplicas: 2
    maxReplicas: 2
    maxRestarts: 3
    nProcPerNode: 2
  runPolicy: {cleanPodPolicy: Running, backoffLimit: 3}
  pytorchReplicaSpecs:
    Worker:
      replicas: 2
      restartPolicy: OnFailure
      template:
        spec:
          containers:
            - name: pytorch
              image: registry.example.com/ml/tagger:0.9.1
              command: [torchrun, train.py]
              resources:
                limits:
                  nvidia.com/gpu: 2
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
