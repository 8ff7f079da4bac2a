apiVersion: kubeflow.org/v1
kind: TFJob
metadata:
  name: baskets
  namespace: rec
spec:
  runPolicy: {cleanPodPolicy: Running}
  tfReplicaSpecs:
    PS:
      replicas: 2
      restartPolicy: Never
      template:
        spec:
          runtimeClassName: nvidia
          containers:
            - name: tensorflow
              image: tensorflow/tensorflow:2.15.0-gpu
              command: [python, /code/train.py]
              env:
                - {name: NVIDIA_VISIBLE_DEVICES, value: void}
              resources:
                limits:
                  cpu: 4
                  memory: 16Gi
              volumeMounts:
                - {name: code, mountPath: /code}
          volumes:
            - name: code
              persistentVolumeClaim: {claimName: code, readOnly: true}
    Worker:
      replicas: 4
      restartPolicy: Never
      template:
        spec:
          runtimeClassName: nvidia
          containers:
            - name: tensorflow
              image: tensorflow/tensorflow:2.15.0-gpu
              command: [python, /code/train.py]
              resources:
                limits:
                  nvidia.com/gpu: 1
              volumeMounts:
                - {name: code, mountPath: /code}
          volumes:
            - name: code
              persistentVolumeClaim: {claimName: code, readOnly: true}
