apiVersion: kubeflow.org/v1
kind: TFJob
metadata:
  name: clicks
  namespace: recs
spec:
  runPolicy: {cleanPodPolicy: Running, backoffLimit: 4}
  tfReplicaSpecs:
    Chief:
      replicas: 1
      restartPolicy: Never
      template:
        spec:
          containers:
            - name: tensorflow
              image: registry.example.com/recs/tensorflow:2.4.1
              command: [python, /src/main.py]
              resources:
                limits:
                  cpu: 4
                  memory: 8Gi
              volumeMounts:
                - {name: src, mountPath: /src}
          volumes:
            - name: src
              configMap: {name: clicks-src}
    PS:
      replicas: 1
      restartPolicy: Never
      template:
        spec:
          containers:
            - name: tensorflow
              image: registry.example.com/recs/tensorflow:2.4.1
              command: [python, /src/main.py]
              resources:
                limits:
                  cpu: 4
                  memory: 8Gi
              volumeMounts:
                - {name: src, mountPath: /src}
          volumes:
            - name: src
              configMap: {name: clicks-src}
    Worker:
      replicas: 2
      restartPolicy: Never
      template:
        spec:
          containers:
            - name: tensorflow
              image: registry.example.com/recs/tensorflow:2.4.1
              command: [python, /src/main.py]
              resources:
                limits:
                  cpu: 4
                  memory: 8Gi
              volumeMounts:
                - {name: src, mountPath: /src}
          volumes:
            - name: src
              configMap: {name: clicks-src}
    Evaluator:
      replicas: 1
      restartPolicy: Never
      template:
        spec:
          containers:
            - name: tensorflow
              image: registry.example.com/recs/tensorflow:2.4.1
              command: [python, /src/main.py]
              resources:
                limits:
                  cpu: 4
                  memory: 8Gi
              volumeMounts:
                - {name: src, mountPath: /src}
          volumes:
            - name: src
              configMap: {name: clicks-src}
