apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: ring
  namespace: hpc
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
              image: registry.example.com/hpc/collectives:2.27.0
              command: [bash, -c]
              args:
                - |
                  mpirun --allow-run-as-root -np 64 -bind-to none all_reduce_perf -b 512M -e 8G -f 2 -g 1
    Worker:
      replicas: 8
      template:
        labels:
          example.com/run: ring
        spec:
          containers:
            - name: worker
              image: registry.example.com/hpc/collectives:2.27.0
              resources:
                limits:
                  nvidia.com/gpu: 8
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
