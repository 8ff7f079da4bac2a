apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata:
  name: solver
  namespace: ml
spec:
  schedulerName: volcano
  maxRetry: 2
  plugins:
    mpi: [--master=master, --worker=worker, --port=22]
    ssh: []
    svc: []
  tasks:
    - name: master
      replicas: 1
      policies:
        - {event: TaskCompleted, action: CompleteJob}
        - {event: PodFailed, action: RestartJob}
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: master
              image: registry.example.com/ml/trainer:1.4.0
              command:
                - bash
                - -c
                - |
                  set -e
                  for host in $(echo "$MPI_HOST" | tr , " "); do
                    timeout 600 bash -c "until ssh $host true; do sleep 3; done"
                  done
                  mpirun --allow-run-as-root --host "$MPI_HOST" python train.py
              resources:
                limits: {cpu: "4", memory: 16Gi}
    - name: worker
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: worker
              image: registry.example.com/ml/trainer:1.4.0
              command: [sh, -c, "mkdir -p /var/run/sshd && exec /usr/sbin/sshd -D"]
              resources:
                limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory}
