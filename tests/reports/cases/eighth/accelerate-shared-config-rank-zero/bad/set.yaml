apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: cells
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
              containers:
                - name: main
                  image: registry.example.com/bio/cells:2.0.0
                  command: [bash, -c]
                  args:
                    - exec accelerate launch --config_file /launch/accelerate.yaml fit.py
                  resources:
                    limits:
                      nvidia.com/gpu: 2
                  volumeMounts:
                    - {name: shm, mountPath: /dev/shm}
                    - {name: launch, mountPath: /launch}
              volumes:
                - name: shm
                  emptyDir: {medium: Memory, sizeLimit: 16Gi}
                - name: launch
                  configMap: {name: cells-accelerate}
