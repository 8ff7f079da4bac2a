apiVersion: batch/v1
kind: Job
metadata:
  name: embed
  namespace: ml
spec:
  completionMode: Indexed
  parallelism: 2
  completions: 2
  backoffLimit: 0
  template:
    metadata:
      labels:
        app.kubernetes.io/instance: embed
        legacy.example.com/wrapper: embed
    spec:
      restartPolicy: Never
      subdomain: embed
      containers:
        - name: main
          image: registry.example.com/ml/embed:1.6.0
          command: [bash, -c]
          args:
            - exec torchrun --nnodes=2 --nproc-per-node=8 --node-rank="$JOB_COMPLETION_INDEX" --master-addr=embed-0.embed train.py
          resources:
            limits:
              nvidia.com/gpu: 8
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 16Gi}
