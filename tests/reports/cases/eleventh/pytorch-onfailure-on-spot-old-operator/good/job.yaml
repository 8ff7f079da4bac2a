apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: embedder
  namespace: search
spec:
  runPolicy: {cleanPodPolicy: Running, backoffLimit: 10, activeDeadlineSeconds: 172800}
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      restartPolicy: ExitCode
      template:
        spec:
          nodeSelector:
            cloud.google.com/gke-spot: "true"
          containers:
            - name: pytorch
              image: registry.example.com/search/embedder:1.1.0
              command: [python, train.py, --resume, gs://example-runs/embedder]
              resources:
                limits:
                  nvidia.com/gpu: 1
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
    Worker:
      replicas: 3
      restartPolicy: ExitCode
      template:
        spec:
          nodeSelector:
            cloud.google.com/gke-spot: "true"
          containers:
            - name: pytorch
              image: registry.example.com/search/embedder:1.1.0
              command: [python, train.py, --resume, gs://example-runs/embedder]
              resources:
                limits:
                  nvidia.com/gpu: 1
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
