apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: dense
spec:
  failurePolicy: {maxRestarts: 2}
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
                  image: {{ .Values.image }}
                  command: [bash, /launch/launcher.sh]
                  args: {{ toJson .Values.overrides }}
                  resources:
                    limits:
                      nvidia.com/gpu: 8
                  volumeMounts:
                    - {name: shm, mountPath: /dev/shm}
                    - {name: launch, mountPath: /launch}
              volumes:
                - name: shm
                  emptyDir: {medium: Memory, sizeLimit: 16Gi}
                - name: launch
                  configMap: {name: dense-launch}
