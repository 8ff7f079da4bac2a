apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: adapter
  namespace: nlp
spec:
  nprocPerNode: "2"
  runPolicy: {cleanPodPolicy: Running}
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      restartPolicy: Never
      template:
        spec:
          containers:
            - name: pytorch
              image: registry.example.com/nlp/adapter:1.8.0
              command: [torchrun, tune.py]
              resources:
                limits:
                  nvidia.com/gpu: 2
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
