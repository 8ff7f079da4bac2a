apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: bench
  namespace: ml
spec:
  nprocPerNode: "8"
  runPolicy: {cleanPodPolicy: Running}
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      restartPolicy: Never
      template: &pod
        spec:
          nodeSelector:
            nvidia.com/gpu.product: NVIDIA-A100-SXM4-40GB
          containers:
            - name: pytorch
              image: registry.example.com/ml/bench:1.0.0
              command: [torchrun, bench.py]
              resources:
                limits:
                  nvidia.com/gpu: 8
                  vpc.amazonaws.com/efa: 4
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
    Worker:
      replicas: 1
      restartPolicy: Never
      template: *pod
