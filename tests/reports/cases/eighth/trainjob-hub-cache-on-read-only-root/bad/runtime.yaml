apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata:
  name: torch-restricted
spec:
  mlPolicy:
    numNodes: 1
    torch: {}
  template:
    spec:
      replicatedJobs:
        - name: node
          template:
            metadata:
              labels:
                trainer.kubeflow.org/trainjob-ancestor-step: trainer
            spec:
              backoffLimit: 0
              template:
                spec:
                  restartPolicy: Never
                  containers:
                    - name: node
                      image: registry.example.com/llm/trl:0.19.0
                      securityContext:
                        runAsNonRoot: true
                        runAsUser: 1000680000
                        readOnlyRootFilesystem: true
                      resources:
                        limits:
                          nvidia.com/gpu: 1
                      volumeMounts:
                        - {name: shm, mountPath: /dev/shm}
                        - {name: workspace, mountPath: /workspace}
                        - {name: tmp, mountPath: /tmp}
                  volumes:
                    - name: shm
                      emptyDir: {medium: Memory, sizeLimit: 16Gi}
                    - name: workspace
                      persistentVolumeClaim: {claimName: workspace}
                    - name: tmp
                      emptyDir: {}
