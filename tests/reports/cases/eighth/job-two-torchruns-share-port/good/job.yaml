apiVersion: batch/v1
kind: Job
metadata:
  name: two-rates
  namespace: llm
spec:
  backoffLimit: 2
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example.com/llm/adapters:0.9.0
          command: [bash, -c]
          args:
            - |
              set -e
              CUDA_VISIBLE_DEVICES=0,1,2,3 torchrun --nproc-per-node=4 tune.py --lr=1e-5 &
              first=$!
              CUDA_VISIBLE_DEVICES=4,5,6,7 torchrun --nproc-per-node=4 --master-port=29501 tune.py --lr=3e-5 &
              second=$!
              wait "$first"
              wait "$second"
          resources:
            limits:
              nvidia.com/gpu: 8
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 16Gi}
