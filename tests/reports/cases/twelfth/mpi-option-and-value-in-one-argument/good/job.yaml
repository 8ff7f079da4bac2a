apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: llama
  namespace: ml
spec:
  slotsPerWorker: 4
  launcherCreationPolicy: WaitForWorkersReady
  runPolicy: {cleanPodPolicy: Running, backoffLimit: 3}
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        spec:
          containers:
            - name: launcher
              image: registry.example.com/ml/llama:0.5.0
              command:
                - mpirun
                - --allow-run-as-root
                - -np
                - "8"
                - -x
                - PATH
                - -x
                - LD_LIBRARY_PATH
                - -mca
                - pml
                - ob1
                - -mca
                - mpi_warn_on_fork
                - "0"
                - python
                - train.py
    Worker:
      replicas: 2
      template:
        spec:
          containers:
            - name: worker
              image: registry.example.com/ml/llama:0.5.0
              readinessProbe:
                tcpSocket: {port: 22}
              resources:
                limits:
                  nvidia.com/gpu: 4
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
