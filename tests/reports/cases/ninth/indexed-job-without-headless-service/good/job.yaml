apiVersion: batch/v1
kind: Job
metadata:
  name: solver
  namespace: research
spec:
  completionMode: Indexed
  parallelism: 2
  completions: 2
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      subdomain: solver
      containers:
        - name: main
          image: registry.example.com/research/solver:0.6.0
          command: [python, -c]
          args:
            - |
              import os, jax, solver
              jax.distributed.initialize("solver-0.solver:1234", 2, int(os.environ["JOB_COMPLETION_INDEX"]))
              solver.train()
          resources:
            limits:
              nvidia.com/gpu: 1
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 8Gi}
