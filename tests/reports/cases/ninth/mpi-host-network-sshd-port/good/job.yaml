apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: fabric-check
  namespace: hpc
spec:
  slotsPerWorker: 8
  launcherCreationPolicy: WaitForWorkersReady
  runPolicy: {cleanPodPolicy: Running, backoffLimit: 2}
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        spec:
          containers:
            - name: launcher
              image: registry.example.com/hpc/nccl-tests:2.27.0
              command: [mpirun, --allow-run-as-root, -np, "16", /opt/tests/all_reduce_perf, -b, 8M, -e, 1G, -f, "2", -g, "1"]
    Worker:
      replicas: 2
      template:
        spec:
          containers:
            - name: worker
              image: registry.example.com/hpc/nccl-tests:2.27.0
              resources:
                limits:
                  nvidia.com/gpu: 8
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
