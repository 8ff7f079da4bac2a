apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: denoiser
  namespace: audio
spec:
  runPolicy: {cleanPodPolicy: Running}
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      restartPolicy: Never
      template: &pod
        spec:
          containers:
            - name: pytorch
              image: registry.example.com/audio/denoiser:1.1.0
              command: [torchrun, train.py]
              securityContext: {privileged: true}
              resources:
                limits:
                  nvidia.com/gpu: 1
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
    Worker:
      replicas: 1
      restartPolicy: Never
      template: *pod
