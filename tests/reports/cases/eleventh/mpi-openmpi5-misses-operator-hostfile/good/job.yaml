apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: gather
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
              image: registry.example.com/hpc/collectives:2.28.0-openmpi5.0.10
              command: [mpirun, --allow-run-as-root, -np, "16", --bind-to, none, all_gather_perf, -b, "8", -e, 8G, -f, "2"]
              env:
                - {name: PRTE_MCA_prte_default_hostfile, value: /etc/mpi/hostfile}
                - {name: PRTE_MCA_prte_keep_fqdn_hostnames, value: "true"}
    Worker:
      replicas: 2
      template:
        spec:
          containers:
            - name: worker
              image: registry.example.com/hpc/collectives:2.28.0-openmpi5.0.10
              resources:
                limits:
                  nvidia.com/gpu: 8
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
