apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata:
  name: torch-efa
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
                    node.kubernetes.io/instance-type: p5.48xlarge
                  containers:
                    - name: node
                      image: registry.example.com/llm/base:2.8.0
                      env:
                        - {name: FI_PROVIDER, value: efa}
                        - {name: NCCL_NVLS_ENABLE, value: "1"}
                        - {name: NCCL_NET_PLUGIN, value: none}
                        - {name: NCCL_SOCKET_IFNAME, value: eth0}
                      resources:
                        limits:
                          nvidia.com/gpu: 8
                          vpc.amazonaws.com/efa: 32
                      volumeMounts:
                        - {name: shm, mountPath: /dev/shm}
                  volumes:
                    - name: shm
                      emptyDir: {medium: Memory, sizeLimit: 16Gi}
