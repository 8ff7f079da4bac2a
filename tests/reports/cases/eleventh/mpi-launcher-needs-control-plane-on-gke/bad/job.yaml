apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: burn-in
  namespace: hpc
spec:
  slotsPerWorker: 2
  launcherCreationPolicy: WaitForWorkersReady
  runPolicy: {cleanPodPolicy: Running, backoffLimit: 3}
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        spec:
          affinity:
            nodeAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                nodeSelectorTerms:
                  - matchExpressions:
                      - {key: node-role.kubernetes.io/control-plane, operator: Exists}
          tolerations:
            - {operator: Exists, effect: NoSchedule}
          containers:
            - name: launcher
              image: registry.example.com/hpc/collectives:2.27.0
              command: [mpirun, --allow-run-as-root, -np, "4", --bind-to, none, all_reduce_perf, -b, 8M, -e, 1G, -f, "2"]
    Worker:
      replicas: 2
      template:
        spec:
          nodeSelector:
            cloud.google.com/gke-accelerator: nvidia-l4
          containers:
            - name: worker
              image: registry.example.com/hpc/collectives:2.27.0
              resources:
                limits:
                  nvidia.com/gpu: 2
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
