apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata:
  name: team-mpi
  labels:
    trainer.kubeflow.org/framework: deepspeed
spec:
  mlPolicy:
    numNodes: 1
    mpi:
      numProcPerNode: 2
      mpiImplementation: OpenMPI
      sshAuthMountPath: /home/mpiuser/.ssh
      runLauncherAsNode: true
  template:
    spec:
      network:
        publishNotReadyAddresses: true
      successPolicy:
        operator: All
        targetReplicatedJobs: [launcher]
      replicatedJobs:
        - name: node
          template:
            spec:
              template:
                spec:
                  containers:
                    - name: node
                      image: registry.example.com/ml/deepspeed:0.17.0
                      command: [/usr/sbin/sshd, -De]
                      readinessProbe:
                        tcpSocket: {port: 22}
                        initialDelaySeconds: 5
                      resources:
                        requests: {cpu: "8", memory: 32Gi}
                        limits: {memory: 32Gi, nvidia.com/gpu: 2}
                      volumeMounts:
                        - {name: shm, mountPath: /dev/shm}
                  volumes:
                    - name: shm
                      emptyDir: {medium: Memory, sizeLimit: 8Gi}
        - name: launcher
          dependsOn:
            - {name: node, status: Ready}
          template:
            metadata:
              labels:
                trainer.kubeflow.org/trainjob-ancestor-step: trainer
            spec:
              template:
                spec:
                  containers:
                    - name: node
                      image: registry.example.com/ml/deepspeed:0.17.0
                      resources:
                        requests: {cpu: "8", memory: 32Gi}
                        limits: {memory: 32Gi, nvidia.com/gpu: 2}
                      volumeMounts:
                        - {name: shm, mountPath: /dev/shm}
                  volumes:
                    - name: shm
                      emptyDir: {medium: Memory, sizeLimit: 8Gi}
