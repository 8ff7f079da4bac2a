apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: folding
  namespace: ml
spec:
  slotsPerWorker: 8
  runPolicy: {cleanPodPolicy: Running, backoffLimit: 0}
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      restartPolicy: Never
      template:
        spec:
          containers:
            - name: launcher
              image: registry.example.com/hpc/folding:1.9.0
              command: [mpirun, --allow-run-as-root, -np, "32", python, fold.py]
    Worker:
      replicas: 4
      template:
        spec:
          containers:
            - name: worker
              image: registry.example.com/hpc/folding:1.9.0
              readinessProbe:
                tcpSocket: {port: 22}
              resources:
                limits:
                  nvidia.com/gpu: 8
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
