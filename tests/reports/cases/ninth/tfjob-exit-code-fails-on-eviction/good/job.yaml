apiVersion: kubeflow.org/v1
kind: TFJob
metadata:
  name: wide
  namespace: recs
spec:
  runPolicy: {cleanPodPolicy: Running, backoffLimit: 4}
  tfReplicaSpecs:
    Chief:
      replicas: 1
      restartPolicy: OnFailure
      template:
        spec:
          containers:
            - name: tensorflow
              image: registry.example.com/recs/wide:2.7.0
              command: [python, estimator.py]
              resources:
                limits:
                  cpu: 4
                  memory: 8Gi
    PS:
      replicas: 1
      restartPolicy: OnFailure
      template:
        spec:
          containers:
            - name: tensorflow
              image: registry.example.com/recs/wide:2.7.0
              command: [python, estimator.py]
              resources:
                limits:
                  cpu: 4
                  memory: 8Gi
    Worker:
      replicas: 2
      restartPolicy: OnFailure
      template:
        spec:
          containers:
            - name: tensorflow
              image: registry.example.com/recs/wide:2.7.0
              command: [python, estimator.py]
              resources:
                limits:
                  cpu: 4
                  memory: 8Gi
    Evaluator:
      replicas: 1
      restartPolicy: OnFailure
      template:
        spec:
          containers:
            - name: tensorflow
              image: registry.example.com/recs/wide:2.7.0
              command: [python, estimator.py]
              resources:
                limits:
                  cpu: 4
                  memory: 8Gi
