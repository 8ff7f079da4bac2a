apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: depth
  namespace: vision
spec:
  nprocPerNode: "4"
  runPolicy: {cleanPodPolicy: Running}
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      restartPolicy: Never
      template: &pod
        spec:
          containers:
            - name: pytorch
              image: registry.example.com/vision/depth:2.2.0
              command: [torchrun, cli.py, fit]
              args:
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
    Worker:
      replicas: 1
      restartPolicy: Never
      template: *pod
