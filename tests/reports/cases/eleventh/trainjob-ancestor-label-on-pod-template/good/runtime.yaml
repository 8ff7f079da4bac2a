apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata:
  name: tune-with-data
spec:
  mlPolicy:
    numNodes: 1
    torch: {}
  template:
    spec:
      replicatedJobs:
        - name: dataset-initializer
          template:
            metadata:
              labels:
                trainer.kubeflow.org/trainjob-ancestor-step: dataset-initializer
            spec:
              template:
                spec:
                  containers:
                    - name: dataset-initializer
                      image: ghcr.io/kubeflow/trainer/dataset-initializer:v2.2.0
                      volumeMounts:
                        - {name: workspace, mountPath: /workspace}
                  volumes:
                    - name: workspace
                      persistentVolumeClaim: {claimName: workspace}
        - name: node
          dependsOn:
            - {name: dataset-initializer, status: Complete}
          template:
            metadata:
              labels:
                trainer.kubeflow.org/trainjob-ancestor-step: trainer
            spec:
              template:
                spec:
                  containers:
                    - name: node
                      image: registry.example.com/llm/tuner:2.7.0
                      command: [torchrun, tune.py]
                      resources:
                        limits:
                          nvidia.com/gpu: 2
                      volumeMounts:
                        - {name: shm, mountPath: /dev/shm}
                        - {name: workspace, mountPath: /workspace}
                  volumes:
                    - name: shm
                      emptyDir: {medium: Memory, sizeLimit: 16Gi}
                    - name: workspace
                      persistentVolumeClaim: {claimName: workspace}
