apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: fabric-check
  namespace: hpc
spec:
  failurePolicy: {maxRestarts: 3}
  replicatedJobs:
    - name: ranks
      replicas: 1
      template:
        spec:
          parallelism: {{ .Values.nodes }}
          completions: {{ .Values.nodes }}
          backoffLimit: 0
          template:
            spec:
              restartPolicy: Never
              hostNetwork: true
              dnsPolicy: ClusterFirstWithHostNet
              containers:
                - name: main
                  image: registry.example.com/hpc/fabric-check:1.4.0
                  command: [bash, -c]
                  args:
                    - |
                      exec torchrun --nnodes={{ .Values.nodes }} --nproc-per-node=8 --node-rank="$JOB_COMPLETION_INDEX" --master-addr=fabric-check-ranks-0-0.fabric-check allreduce.py
                  env:
                    {{- range $name, $value := .Values.ncclEnv }}
                    - name: {{ $name }}
                      value: {{ $value | quote }}
                    {{- end }}
                  resources:
                    limits:
                      nvidia.com/gpu: 8
                  volumeMounts:
                    - {name: shm, mountPath: /dev/shm}
              volumes:
                - name: shm
                  emptyDir: {medium: Memory, sizeLimit: 16Gi}
