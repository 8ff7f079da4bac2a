apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: small-fsdp
  namespace: llm
spec:
  nprocPerNode: "1"
  runPolicy: {cleanPodPolicy: Running}
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      restartPolicy: Never
      template:
        spec:
          nodeSelector:
            node.kubernetes.io/instance-type: g5.8xlarge
          containers:
            - name: pytorch
              image: registry.example.com/llm/fsdp:2.6.0
              command: [torchrun, train.py]
              env:
                - {name: FI_PROVIDER, value: efa}
                - {name: FI_EFA_USE_DEVICE_RDMA, value: "0"}
                - {name: FI_EFA_FORK_SAFE, value: "1"}
              resources:
                limits:
                  nvidia.com/gpu: 1
                  vpc.amazonaws.com/efa: 1
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
    Worker:
      replicas: 3
      restartPolicy: Never
      template:
        spec:
          nodeSelector:
            node.kubernetes.io/instance-type: g5.8xlarge
          containers:
            - name: pytorch
              image: registry.example.com/llm/fsdp:2.6.0
              command: [torchrun, train.py]
              env:
                - {name: FI_PROVIDER, value: efa}
                - {name: FI_EFA_USE_DEVICE_RDMA, value: "0"}
                - {name: FI_EFA_FORK_SAFE, value: "1"}
              resources:
                limits:
                  nvidia.com/gpu: 1
                  vpc.amazonaws.com/efa: 1
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
