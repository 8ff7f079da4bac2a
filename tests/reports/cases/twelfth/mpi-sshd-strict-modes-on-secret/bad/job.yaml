apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: resnet
  namespace: ml
spec:
  slotsPerWorker: 4
  launcherCreationPolicy: WaitForWorkersReady
  runPolicy: {cleanPodPolicy: Running, backoffLimit: 3}
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        spec:
          containers:
            - name: launcher
              image: registry.example.com/ml/resnet:1.4.0
              command: [mpirun, --allow-run-as-root, -np, "8", -x, PATH, -x, LD_LIBRARY_PATH, python, train.py]
    Worker:
      replicas: 2
      template:
        spec:
          containers:
            - name: worker
              image: registry.example.com/ml/resnet:1.4.0
              command: [/usr/sbin/sshd, -De, -f, /etc/job-sshd/sshd_config]
              readinessProbe:
                tcpSocket: {port: 22}
              resources:
                limits:
                  nvidia.com/gpu: 4
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
                - {name: sshd, mountPath: /etc/job-sshd}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
            - name: sshd
              configMap: {name: resnet-sshd}
