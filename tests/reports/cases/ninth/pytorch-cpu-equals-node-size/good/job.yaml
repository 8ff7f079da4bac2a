apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: moe
  namespace: llm
spec:
  nprocPerNode: "8"
  runPolicy: {cleanPodPolicy: Running}
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      restartPolicy: Never
      template: &pod
        spec:
          nodeSelector:
            node.kubernetes.io/instance-type: p4d.24xlarge
          containers:
            - name: pytorch
              image: registry.example.com/llm/moe:2.0.0
              command: [torchrun, pretrain.py]
              resources:
                limits:
                  cpu: "48"
                  memory: 900Gi
                  nvidia.com/gpu: 8
                  vpc.amazonaws.com/efa: 4
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
    Worker:
      replicas: 1
      restartPolicy: Never
      template: *pod
