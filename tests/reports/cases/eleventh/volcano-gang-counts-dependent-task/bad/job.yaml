apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata:
  name: climate
  namespace: earth
spec:
  schedulerName: volcano
  minAvailable: 3
  maxRetry: 2
  plugins: {ssh: [], svc: []}
  policies:
    - {event: PodFailed, action: RestartJob}
    - {event: PodEvicted, action: RestartJob}
  tasks:
    - name: launcher
      replicas: 1
      dependsOn: {name: [worker]}
      policies:
        - {event: TaskCompleted, action: CompleteJob}
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: main
              image: registry.example.com/earth/climate:2.1.0
              command: [bash, -ec]
              args:
                - |
                  for host in $(cat /etc/volcano/worker.host); do
                    timeout 600 bash -c "until ssh $host true; do sleep 5; done"
                  done
                  exec mpirun --allow-run-as-root --host "$VC_WORKER_HOSTS" -np 2 python fit.py
              resources:
                limits: {cpu: "1", memory: 2Gi}
    - name: worker
      replicas: 2
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: main
              image: registry.example.com/earth/climate:2.1.0
              command: [/usr/sbin/sshd, -De]
              resources:
                limits: {cpu: "8", memory: 64Gi, nvidia.com/gpu: 1}
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
