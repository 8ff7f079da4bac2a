apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata:
  name: ocean
  namespace: research
spec:
  schedulerName: volcano
  minAvailable: 3
  maxRetry: 3
  plugins:
    svc: []
    ssh:
      --ssh-key-file-path=/root/.ssh
  policies:
    - {event: PodFailed, action: RestartJob}
    - {event: PodEvicted, action: RestartJob}
  tasks:
    - name: launcher
      replicas: 1
      policies:
        - {event: TaskCompleted, action: CompleteJob}
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: main
              image: registry.example.com/ml/ocean:1.1.0
              command: [sh, -ec]
              args:
                - |
                  for host in `cat /etc/volcano/worker.host`; do
                    timeout 300 sh -c "until ssh $host true; do sleep 2; done"
                  done
                  exec mpirun --allow-run-as-root --hostfile /etc/volcano/worker.host -np 2 python fit.py
              resources:
                limits: {cpu: "1", memory: 2Gi}
    - name: worker
      replicas: 2
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: main
              image: registry.example.com/ml/ocean:1.1.0
              command: [/usr/sbin/sshd, -De]
              resources:
                limits: {cpu: "8", memory: 32Gi}
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
