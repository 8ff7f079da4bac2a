apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: parser
  namespace: research
spec:
  runPolicy:
    cleanPodPolicy: Running
    backoffLimit: 3
    schedulingPolicy:
      queue: research
      minAvailable: 2
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      restartPolicy: OnFailure
      template: &pod
        spec:
          schedulerName: volcano
          containers:
            - name: pytorch
              image: registry.example.com/ml/parser:2.0.0
              command: [python, fit.py]
              resources:
                limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
    Worker:
      replicas: 1
      restartPolicy: OnFailure
      template: *pod
