apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: {{ .Release.Name }}
spec:
  slotsPerWorker: {{ .Values.gpusPerNode }}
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
                  mpirun --allow-run-as-root -np {{ mul .Values.nodes .Values.gpusPerNode }} --bind-to none all_reduce_perf {{ .Values.testArgs }}
    Worker:
      replicas: {{ .Values.nodes }}
      template:
        spec:
          containers:
            - name: worker
              image: registry.example.com/hpc/collectives:2.27.0
              resources:
                limits:
                  nvidia.com/gpu: {{ .Values.gpusPerNode }}
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
