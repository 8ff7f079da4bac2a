apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: instruct
  namespace: llm
spec:
  slotsPerWorker: 8
  launcherCreationPolicy: WaitForWorkersReady
  runPolicy: {cleanPodPolicy: Running, backoffLimit: 3}
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        spec:
          containers:
            - name: launcher
              image: registry.example.com/llm/instruct:2.0.1
              command:
                - mpirun
                - --allow-run-as-root
                - -np
                - "16"
                - -bind-to
                - none
                - -mca
                - mpi_warn_on_fork
                - "0"
                - python
                - finetune.py
    Worker:
      replicas: 2
      template:
        spec:
          containers:
            - name: worker
              image: registry.example.com/llm/instruct:2.0.1
              resources:
                limits:
                  nvidia.com/gpu: 8
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
