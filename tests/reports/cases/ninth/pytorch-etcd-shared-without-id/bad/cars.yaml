apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: cars
  namespace: vision
spec:
  runPolicy: {cleanPodPolicy: Running, backoffLimit: 6}
  elasticPolicy:
    rdzvBackend: etcd
    rdzvHost: etcd.rendezvous.svc
    rdzvPort: 2379
    minReplicas: 1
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
              image: registry.example.com/vision/elastic:1.10.0
              command: [torchrun, train.py, --dataset=cars]
              resources:
                limits:
                  nvidia.com/gpu: 1
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
