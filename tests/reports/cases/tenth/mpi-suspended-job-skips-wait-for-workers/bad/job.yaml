apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: resnet
  namespace: vision
  labels:
    kueue.x-k8s.io/queue-name: daily
spec:
  slotsPerWorker: 4
  launcherCreationPolicy: WaitForWorkersReady
  runPolicy:
    suspend: true
    backoffLimit: 0
    cleanPodPolicy: Running
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      restartPolicy: Never
      template:
        spec:
          containers:
            - name: launcher
              image: registry.example.com/vision/resnet-mpi:3.0.0
              command: [bash, -ec]
              args:
                - |
                  exec mpirun --allow-run-as-root -np 8 python fit.py
              resources:
                limits: {cpu: "1", memory: 2Gi}
    Worker:
      replicas: 2
      template:
        spec:
          containers:
            - name: worker
              image: registry.example.com/vision/resnet-mpi:3.0.0
              readinessProbe:
                tcpSocket: {port: 22}
              resources:
                limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 4}
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
