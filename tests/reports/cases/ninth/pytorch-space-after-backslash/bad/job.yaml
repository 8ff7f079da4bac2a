apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: sft
  namespace: llm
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
              image: registry.example.com/llm/sft:0.4.1
              command: [bash, /launch/sft.sh]
              resources:
                limits:
                  nvidia.com/gpu: 4
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
                - {name: launch, mountPath: /launch}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
            - name: launch
              configMap: {name: sft-launch}
    Worker:
      replicas: 1
      restartPolicy: Never
      template: *pod
