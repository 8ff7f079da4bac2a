apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: experts
  namespace: hpc
spec:
  slotsPerWorker: 8
  runPolicy: {cleanPodPolicy: Running, backoffLimit: 3}
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        spec:
          containers:
            - name: launcher
              image: registry.example.com/ml/experts:1.2.0
              command: [bash, -c]
              args:
                - |
                  set -e
                  mpirun --allow-run-as-root -np 64 python train.py
    Worker:
      replicas: 8
      template:
        spec:
          containers:
            - name: worker
              image: registry.example.com/ml/experts:1.2.0
              resources:
                limits:
                  nvidia.com/gpu: 8
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
