apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: digits
  namespace: ml
spec:
  runPolicy: {cleanPodPolicy: Running}
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      restartPolicy: Never
      template: &pod
        metadata:
          labels: {team: vision}
        spec:
          containers:
            - name: pytorch
              image: registry.example.com/ml/digits:1.3.0
              command: [python, digits.py]
              resources:
                limits:
                  nvidia.com/gpu: 1
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
    Worker:
      replicas: 3
      restartPolicy: Never
      template: *pod
