apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: qlora
  namespace: llm
spec:
  runPolicy: {cleanPodPolicy: Running}
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      restartPolicy: Never
      template: &pod
        spec:
          nodeSelector:
            node.kubernetes.io/instance-type: ml.g5.2xlarge
          containers:
            - name: pytorch
              image: registry.example.com/llm/qlora:0.6.0
              command: [torchrun, qlora.py]
              resources:
                limits:
                  cpu: 8
                  memory: 32Gi
                  nvidia.com/gpu: 1
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
    Worker:
      replicas: 1
      restartPolicy: Never
      template: *pod
