apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata:
  name: tabular
  namespace: research
spec:
  schedulerName: volcano
  minAvailable: 4
  maxRetry: 3
  plugins:
    svc: []
    pytorch: [--master=master, --worker=worker, --port=23456]
  policies:
    - {event: PodFailed, action: RestartJob}
    - {event: PodEvicted, action: RestartJob}
  tasks:
    - name: master
      replicas: 1
      template: &pod
        spec:
          restartPolicy: Never
          containers:
            - name: main
              image: registry.example.com/ml/tabular:5.2.0
              command: [python, fit.py]
              resources:
                limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
    - name: worker
      replicas: 3
      template: *pod
