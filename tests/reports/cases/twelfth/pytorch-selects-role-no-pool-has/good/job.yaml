apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: ddp
  namespace: ml
spec:
  nprocPerNode: "4"
  runPolicy: {cleanPodPolicy: Running}
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      restartPolicy: Never
      template: &pod
        spec:
          nodeSelector:
            node-role: gpu-g5
          containers:
            - name: pytorch
              image: registry.example.com/ml/ddp:1.0.2
              command: [torchrun, ddp.py]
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
