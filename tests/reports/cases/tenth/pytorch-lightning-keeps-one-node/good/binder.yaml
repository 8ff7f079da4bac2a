apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: binder
  namespace: ml
spec:
  runPolicy: {cleanPodPolicy: Running}
  nprocPerNode: "4"
  elasticPolicy: {rdzvBackend: c10d, minReplicas: 2, maxReplicas: 2, maxRestarts: 3}
  pytorchReplicaSpecs:
    Worker:
      replicas: 2
      restartPolicy: Never
      template:
        spec:
          containers:
            - name: pytorch
              image: registry.example.com/bio/binder-lightning:2.5.0
              command:
                - torchrun
                - cli.py
                - fit
                - --trainer.strategy=ddp
                - --trainer.devices=4
                - --trainer.num_nodes=2
              resources:
                limits:
                  nvidia.com/gpu: 4
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
