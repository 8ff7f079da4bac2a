apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: plasma
  namespace: physics
spec:
  replicatedJobs:
    - name: ranks
      template:
        spec:
          parallelism: 4
          completions: 4
          backoffLimit: 0
          template:
            spec:
              restartPolicy: Never
              serviceAccountName: trainer
              containers:
                - name: main
                  image: registry.example.com/physics/plasma-jax:0.6.1
                  command: [python, -c]
                  args:
                    - |
                      import jax
                      jax.distributed.initialize()
                      import plasma
                      plasma.train()
                  resources:
                    limits:
                      nvidia.com/gpu: 1
                  volumeMounts:
                    - {name: shm, mountPath: /dev/shm}
              volumes:
                - name: shm
                  emptyDir: {medium: Memory, sizeLimit: 16Gi}
