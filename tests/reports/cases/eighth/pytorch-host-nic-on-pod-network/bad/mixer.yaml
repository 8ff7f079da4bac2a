apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: mixer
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
              image: registry.example.com/llm/mixer-rocm:6.4.0
              command: [torchrun, pretrain.py]
              env:
                - {name: NCCL_SOCKET_IFNAME, value: ens51f0}
                - {name: GLOO_SOCKET_IFNAME, value: ens51f0}
              resources:
                limits:
                  amd.com/gpu: 4
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
    Worker:
      replicas: 1
      restartPolicy: Never
      template: *pod
