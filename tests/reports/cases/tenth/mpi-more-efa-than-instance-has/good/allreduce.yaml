apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: allreduce
  namespace: ml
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
              image: registry.example.com/hpc/nccl-efa:2.27.5
              command: [mpirun, --allow-run-as-root, -np, "16", -x, FI_PROVIDER=efa, -x, LD_LIBRARY_PATH, all_reduce_perf, -g, "1"]
    Worker:
      replicas: 2
      template:
        spec:
          nodeSelector:
            node.kubernetes.io/instance-type: p4d.24xlarge
          containers:
            - name: worker
              image: registry.example.com/hpc/nccl-efa:2.27.5
              readinessProbe:
                tcpSocket: {port: 22}
              resources:
                limits:
                  nvidia.com/gpu: 8
                  vpc.amazonaws.com/efa: 3
                  hugepages-2Mi: 5120Mi
                  memory: 256Gi
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
