apiVersion: batch/v1
kind: Job
metadata:
  name: policy
  namespace: ml
spec:
  completionMode: Indexed
  parallelism: 2
  completions: 2
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      subdomain: policy
      containers:
        - name: main
          image: registry.example.com/ml/policy:2.3.0
          command: [bash, -c]
          args:
            - exec torchrun --nnodes=2 --nproc-per-node=8 --node-rank="$JOB_COMPLETION_INDEX" --master-addr=policy-0.policy train.py --touch-after-first-step=/tmp/training
          readinessProbe:
            exec:
              command: [test, -f, /tmp/training]
          resources:
            limits:
              nvidia.com/gpu: 8
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 16Gi}
