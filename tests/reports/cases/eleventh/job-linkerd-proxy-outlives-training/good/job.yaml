apiVersion: batch/v1
kind: Job
metadata:
  name: reranker
  namespace: ranking
spec:
  backoffLimit: 0
  template:
    metadata:
      labels: {app: reranker}
      annotations:
        linkerd.io/inject: disabled
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example.com/ranking/reranker:2.3.0
          command: [python, train.py]
          resources:
            limits:
              nvidia.com/gpu: 1
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 16Gi}
