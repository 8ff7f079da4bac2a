apiVersion: batch/v1
kind: Job
metadata:
  name: linpack
  namespace: hpc
spec:
  completions: 20
  parallelism: 1
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example.com/hpc/linpack:25.4.0
          command: [mpirun, --allow-run-as-root, -np, "8", --bind-to, none, ./hpl.sh, --dat, eight-gpus.dat]
          resources:
            limits:
              nvidia.com/gpu: 8
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 16Gi}
