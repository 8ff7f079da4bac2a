apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata:
  name: torch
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
                  securityContext: {runAsNonRoot: true, runAsUser: 1000680000}
                  containers:
                    - name: node
                      image: pytorch/pytorch:2.7.1-cuda12.8-cudnn9-runtime
                      env:
                        - {name: USER, value: trainer}
                        - {name: XDG_CACHE_HOME, value: /tmp/cache}
                      volumeMounts:
                        - {name: shm, mountPath: /dev/shm}
                        - {name: shared, mountPath: /shared}
                  volumes:
                    - name: shm
                      emptyDir: {medium: Memory, sizeLimit: 16Gi}
                    - name: shared
                      persistentVolumeClaim: {claimName: shared}
