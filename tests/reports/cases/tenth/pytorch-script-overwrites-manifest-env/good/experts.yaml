apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: experts
  namespace: ml
spec:
  runPolicy: {cleanPodPolicy: Running}
  nprocPerNode: "8"
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      restartPolicy: Never
      template: &pod
        spec:
          containers:
            - name: pytorch
              image: registry.example.com/llm/experts:2.2.0
              command: [bash, /launch/launch.sh]
              env:
                - {name: RUN_NCCL_DEBUG, value: INFO}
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
              configMap: {name: experts-launch}
    Worker:
      replicas: 1
      restartPolicy: Never
      template: *pod
