apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: scale-test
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
                  set -euo pipefail
                  hosts=$(awk '{print $1 ":8"}' /etc/mpi/hostfile | paste -sd, -)
                  mpirun --allow-run-as-root -np {{ mul .Values.workers 8 }} --host "$hosts" --bind-to none all_reduce_perf -b 8 -e 2G -f 2
    Worker:
      replicas: {{ .Values.workers }}
      template:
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
