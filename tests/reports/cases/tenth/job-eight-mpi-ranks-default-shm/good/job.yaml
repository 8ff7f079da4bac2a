apiVersion: batch/v1
kind: Job
metadata:
  name: allreduce
  namespace: ml
spec:
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example.com/hpc/nccl-tests:2.27.5
          command: [mpirun, --allow-run-as-root, -np, "8", all_reduce_perf, -g, "1"]
          resources:
            limits:
              nvidia.com/gpu: 8
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 16Gi}
