apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: ranker
  namespace: search
spec:
  runPolicy: {cleanPodPolicy: Running}
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      restartPolicy: Never
      template: &pod
        spec:
          nodeSelector:
            node.kubernetes.io/instance-type: ml.g5.8xlarge
          containers:
            - name: pytorch
              image: registry.example.com/search/ranker:3.1.0
              command: [torchrun, rank.py]
              env:
                - {name: FI_PROVIDER, value: efa}
                - {name: FI_EFA_USE_DEVICE_RDMA, value: "1"}
              resources:
                limits:
                  nvidia.com/gpu: 1
                  vpc.amazonaws.com/efa: 1
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
    Worker:
      replicas: 1
      restartPolicy: Never
      template: *pod
