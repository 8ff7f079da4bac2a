apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: detector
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
          containers:
            - name: pytorch
              image: registry.example.com/ml/detector:4.0.1
              command: [/launch/launch.sh]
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
              configMap:
                name: detector-launch
    Worker:
      replicas: 1
      restartPolicy: Never
      template: *pod
