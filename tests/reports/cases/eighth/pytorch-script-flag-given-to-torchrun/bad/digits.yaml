apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: digits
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
              image: registry.example.com/vision/digits:1.3.0
              command: [bash, /launch/launch.sh]
              resources:
                limits:
                  nvidia.com/gpu: 4
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
                - {name: launch, mountPath: /launch}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
            - name: launch
              configMap: {name: digits-launch}
    Worker:
      replicas: 1
      restartPolicy: Never
      template: *pod
