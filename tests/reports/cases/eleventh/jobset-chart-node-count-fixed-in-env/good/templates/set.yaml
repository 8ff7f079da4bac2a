apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: collectives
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
              containers:
                - name: main
                  image: registry.example.com/hpc/collectives:2.27.0
                  env:
                    - name: NODE_COUNT
                      value: "{{ .Values.nodes }}"
                  command: [bash, -c]
                  args:
                    - |
                      exec torchrun --nnodes="$NODE_COUNT" --nproc-per-node=4 --node-rank="$JOB_COMPLETION_INDEX" --master-addr=collectives-ranks-0-0.collectives allreduce.py
                  resources:
                    limits:
                      nvidia.com/gpu: 4
                  volumeMounts:
                    - {name: shm, mountPath: /dev/shm}
              volumes:
                - name: shm
                  emptyDir: {medium: Memory, sizeLimit: 16Gi}
