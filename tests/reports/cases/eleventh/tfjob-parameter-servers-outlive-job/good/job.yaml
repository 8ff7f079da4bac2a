apiVersion: kubeflow.org/v1
kind: TFJob
metadata:
  name: clicks
  namespace: rec
spec:
  runPolicy:
    activeDeadlineSeconds: 86400
    cleanPodPolicy: Running
  tfReplicaSpecs:
    Chief:
      replicas: 1
      restartPolicy: Never
      template:
        spec:
          containers:
            - name: tensorflow
              image: registry.example.com/rec/wide-deep:2.15.0
              command: [python, /code/train.py]
              resources:
                limits:
                  nvidia.com/gpu: 1
    PS:
      replicas: 2
      restartPolicy: Never
      template:
        spec:
          containers:
            - name: tensorflow
              image: registry.example.com/rec/wide-deep:2.15.0
              command: [python, /code/train.py]
              resources:
                limits:
                  cpu: 8
                  memory: 32Gi
    Worker:
      replicas: 2
      restartPolicy: Never
      template:
        spec:
          containers:
            - name: tensorflow
              image: registry.example.com/rec/wide-deep:2.15.0
              command: [python, /code/train.py]
              resources:
                limits:
                  nvidia.com/gpu: 1
