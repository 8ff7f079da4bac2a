apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: maths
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
              image: registry.example.com/llm/maths:1.5.0
              command: [bash, /launch/launch.sh]
              resources:
                limits:
                  nvidia.com/gpu: 8
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
                - {name: launch, mountPath: /launch}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
            - name: launch
              configMap: {name: maths-launch}
    Worker:
      replicas: 1
      restartPolicy: Never
      template: *pod
