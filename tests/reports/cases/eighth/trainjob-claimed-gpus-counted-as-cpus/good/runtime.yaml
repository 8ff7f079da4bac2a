apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata:
  name: torch-claimed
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
                  resourceClaims:
                    - {name: gpus, resourceClaimTemplateName: four-gpus}
                  containers:
                    - name: node
                      image: registry.example.com/llm/base:2.8.0
                      resources:
                        requests: {cpu: 32, memory: 256Gi}
                        claims:
                          - name: gpus
                      volumeMounts:
                        - {name: shm, mountPath: /dev/shm}
                  volumes:
                    - name: shm
                      emptyDir: {medium: Memory, sizeLimit: 16Gi}
