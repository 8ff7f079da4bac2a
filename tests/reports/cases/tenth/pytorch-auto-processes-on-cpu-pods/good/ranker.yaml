apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: ranker
  namespace: ml
spec:
  runPolicy: {cleanPodPolicy: Running}
  nprocPerNode: "4"
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      restartPolicy: Never
      template: &pod
        spec:
          containers:
            - name: pytorch
              image: registry.example.com/ml/ranker-cpu:2.1.0
              command: [torchrun, rank.py, --backend=gloo]
              resources:
                limits:
                  cpu: 4
                  memory: 32Gi
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
    Worker:
      replicas: 1
      restartPolicy: Never
      template: *pod
