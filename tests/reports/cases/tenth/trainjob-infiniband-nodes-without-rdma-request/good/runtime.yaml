apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata:
  name: torch-h100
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
                  nodeSelector:
                    node.kubernetes.io/instance-type: Standard_ND96isr_H100_v5
                  containers:
                    - name: node
                      image: registry.example.com/ml/torch-rdma:2.7.1
                      securityContext:
                        capabilities: {add: [IPC_LOCK]}
                      resources:
                        limits:
                          nvidia.com/gpu: 8
                          rdma/hca_shared_devices_a: 1
                      volumeMounts:
                        - {name: shm, mountPath: /dev/shm}
                  volumes:
                    - name: shm
                      emptyDir: {medium: Memory, sizeLimit: 16Gi}
