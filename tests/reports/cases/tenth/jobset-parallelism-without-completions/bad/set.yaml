apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: solver
  namespace: ml
spec:
  failurePolicy: {maxRestarts: 2}
  replicatedJobs:
    - name: ranks
      template:
        spec:
          parallelism: 2
          backoffLimit: 0
          template:
            spec:
              restartPolicy: Never
              containers:
                - name: main
                  image: registry.example.com/hpc/solver:3.0.1
                  command: [bash, -c]
                  args:
                    - exec torchrun --nnodes=2 --nproc-per-node=8 --node-rank="$JOB_COMPLETION_INDEX" --master-addr=solver-ranks-0-0.solver solve.py
                  resources:
                    limits:
                      nvidia.com/gpu: 8
                  volumeMounts:
                    - {name: shm, mountPath: /dev/shm}
              volumes:
                - name: shm
                  emptyDir: {medium: Memory, sizeLimit: 16Gi}
