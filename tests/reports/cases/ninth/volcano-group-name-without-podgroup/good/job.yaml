apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata:
  name: demand-group
  namespace: retail
spec:
  minMember: 1
  queue: default
---
apiVersion: batch/v1
kind: Job
metadata:
  name: demand
  namespace: retail
spec:
  backoffLimit: 1
  template:
    metadata:
      annotations:
        scheduling.k8s.io/group-name: demand-group
    spec:
      restartPolicy: Never
      schedulerName: volcano
      containers:
        - name: main
          image: registry.example.com/retail/demand:4.0.0
          command: [python, fit.py]
          resources:
            limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 8Gi}
