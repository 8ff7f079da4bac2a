apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: "{{ .Release.Name }}"
  namespace: default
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
                  image: {{ .Values.image }}
                  command: [bash, /launch/launch.sh]
                  resources:
                    limits:
                      nvidia.com/gpu: 4
                  volumeMounts:
                    - {name: shm, mountPath: /dev/shm}
                    - {name: launch, mountPath: /launch}
              volumes:
                - name: shm
                  emptyDir: {medium: Memory, sizeLimit: 8Gi}
                - name: launch
                  configMap: {name: "{{ .Release.Name }}-launcher"}
