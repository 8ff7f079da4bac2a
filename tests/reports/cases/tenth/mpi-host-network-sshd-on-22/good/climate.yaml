apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: climate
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
              image: registry.example.com/hpc/climate:5.2.0
              command: [mpirun, --allow-run-as-root, -np, "16", --mca, plm_rsh_args, -p 2222, python, fit.py]
    Worker:
      replicas: 2
      template:
        spec:
          hostNetwork: true
          dnsPolicy: ClusterFirstWithHostNet
          containers:
            - name: worker
              image: registry.example.com/hpc/climate:5.2.0
              command: [/usr/sbin/sshd, -De, -p, "2222"]
              readinessProbe:
                tcpSocket: {port: 2222}
              resources:
                limits:
                  nvidia.com/gpu: 8
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
