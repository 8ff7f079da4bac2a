apiVersion: batch/v1
kind: Job
metadata:
  name: embeddings
  namespace: ml
spec:
  backoffLimit: 2
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: train
          image: ${REGISTRY}/ml/trainer:1.4.0
          command:
            - bash
            - -c
            - |
              set -eu
              shards=(/app/data/*.parquet)
              count=${#shards[@]}
              exec python train.py --shards "$count"
          resources:
            limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
