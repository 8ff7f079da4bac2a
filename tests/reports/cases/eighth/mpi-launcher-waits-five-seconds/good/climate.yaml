apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: climate
  namespace: hpc
spec:
  slotsPerWorker: 8
  runPolicy: {cleanPodPolicy: Running}
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        spec:
          initContainers:
            - name: wait-for-workers
              image: registry.example.com/ml/climate:3.0.1
              command: [sh, -c]
              args:
                - |
                  for n in $(seq 0 31); do
                    timeout 1800 sh -c "until getent hosts climate-worker-$n.climate; do sleep 5; done" || exit 1
                  done
          containers:
            - name: launcher
              image: registry.example.com/ml/climate:3.0.1
              command: [mpirun, --allow-run-as-root, -np, "256", python, train.py]
    Worker:
      replicas: 32
      template:
        spec:
          containers:
            - name: worker
              image: registry.example.com/ml/climate:3.0.1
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
