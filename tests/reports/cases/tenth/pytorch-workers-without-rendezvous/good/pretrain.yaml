apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: scenes
  namespace: ml
spec:
  runPolicy: {cleanPodPolicy: Running}
  elasticPolicy: {rdzvBackend: c10d, minReplicas: 2, maxReplicas: 2, maxRestarts: 3}
  pytorchReplicaSpecs:
    Worker:
      replicas: 2
      restartPolicy: Never
      template:
        spec:
          containers:
            - name: pytorch
              image: registry.example.com/ml/scenes:0.4.0
              command: [torchrun, --nnodes=2, --nproc_per_node=8, pretrain.py]
              resources:
                limits:
                  nvidia.com/gpu: 8
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
