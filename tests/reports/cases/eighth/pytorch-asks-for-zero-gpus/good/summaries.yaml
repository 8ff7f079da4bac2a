apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: summaries
  namespace: nlp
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
              image: registry.example.com/nlp/summaries:3.2.0
              command: [torchrun, tune.py, --ddp_backend=nccl, --bf16]
              resources:
                limits:
                  nvidia.com/gpu: "4"
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
    Worker:
      replicas: 1
      restartPolicy: Never
      template: *pod
