apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: allreduce
  namespace: ml
spec:
  slotsPerWorker: 4
  launcherCreationPolicy: WaitForWorkersReady
  runPolicy: {cleanPodPolicy: Running, backoffLimit: 2}
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        spec:
          containers:
            - name: launcher
              image: registry.example.com/hpc/nccl-tests:2.27.5
              command: [mpirun, --allow-run-as-root, -np, "8", -x, NCCL_MNNVL_ENABLE=1, -x, NCCL_NVLS_ENABLE=1, all_reduce_perf, -g, "1"]
    Worker:
      replicas: 2
      template:
        spec:
          nodeSelector:
            nvidia.com/gpu.product: NVIDIA-GB300
          affinity:
            podAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                - topologyKey: nvidia.com/gpu.clique
                  labelSelector:
                    matchLabels:
                      training.kubeflow.org/job-name: allreduce
                      training.kubeflow.org/job-role: worker
          resourceClaims:
            - {name: gpus, resourceClaimTemplateName: four-gpus}
          containers:
            - name: worker
              image: registry.example.com/hpc/nccl-tests:2.27.5
              readinessProbe:
                tcpSocket: {port: 22}
              resources:
                claims:
                  - name: gpus
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
