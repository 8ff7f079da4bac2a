apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: video
  namespace: vision
spec:
  nprocPerNode: "8"
  runPolicy: {cleanPodPolicy: Running}
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      restartPolicy: Never
      template: &pod
        spec:
          containers:
            - name: pytorch
              image: registry.example.com/vision/video:2.1.0
              command: [torchrun, pretrain.py]
              env:
                - {name: NCCL_SOCKET_IFNAME, value: "^docker,lo,veth,eth"}
              resources:
                limits:
                  nvidia.com/gpu: 8
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
    Worker:
      replicas: 7
      restartPolicy: Never
      template: *pod
