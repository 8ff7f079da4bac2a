apiVersion: batch/v1
kind: Job
metadata:
  name: aligner
  namespace: speech
  labels:
    kueue.x-k8s.io/queue-name: daily
spec:
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      nodeSelector:
        example.com/accelerator: h100
        example.com/capacity: reserved
      containers:
        - name: main
          image: registry.example.com/speech/aligner:3.1.0
          command: [python, fit.py]
          resources:
            limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 8Gi}
