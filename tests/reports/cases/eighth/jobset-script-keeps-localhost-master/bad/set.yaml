apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: charts
spec:
  replicatedJobs:
    - name: ranks
      template:
        spec:
          parallelism: 2
          completions: 2
          backoffLimit: 0
          template:
            spec:
              restartPolicy: Never
              containers:
                - name: main
                  image: registry.example.com/vision/charts:1.1.0
                  command: [bash, /launch/finetune.sh]
                  env:
                    - {name: NNODES, value: "2"}
                  resources:
                    limits:
                      nvidia.com/gpu: 4
                  volumeMounts:
                    - {name: shm, mountPath: /dev/shm}
                    - {name: launch, mountPath: /launch}
              volumes:
                - name: shm
                  emptyDir: {medium: Memory, sizeLimit: 16Gi}
                - name: launch
                  configMap: {name: charts-launch}
