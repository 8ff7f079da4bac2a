apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: bandwidth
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
          imagePullPolicy: IfNotPresent
          containers:
            - name: launcher
              image: registry.example.com/hpc/collectives:2.27.0
              command: [mpirun, --allow-run-as-root, -np, "16", --bind-to, none, all_reduce_perf, -b, "8", -e, 8G, -f, "2"]
    Worker:
      replicas: 2
      template:
        spec:
          imagePullPolicy: IfNotPresent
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
