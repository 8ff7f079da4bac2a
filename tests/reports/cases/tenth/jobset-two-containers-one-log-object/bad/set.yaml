apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: moe
  namespace: ml
  annotations:
    alpha.jobset.sigs.k8s.io/exclusive-topology: cloud.google.com/gke-nodepool
spec:
  failurePolicy: {maxRestarts: 2}
  replicatedJobs:
    - name: slice
      template:
        spec:
          parallelism: 2
          completions: 2
          backoffLimit: 0
          template:
            spec:
              restartPolicy: Never
              nodeSelector:
                cloud.google.com/gke-tpu-accelerator: tpu7x
                cloud.google.com/gke-tpu-topology: 2x2x2
                cloud.google.com/placement-policy-name: tpu7x-2x2x2
              containers:
                - name: numa-1
                  image: registry.example.com/llm/jax-tpu:0.8.0
                  command:
                    - bash
                    - -c
                    - |
                      set -o pipefail
                      python -m pretrain config.yml 2>&1 | tee /tmp/train.log
                      code=$?
                      gcloud storage cp /tmp/train.log "gs://example-runs/moe/worker-${JOB_COMPLETION_INDEX}.log"
                      exit "$code"
                  resources:
                    limits:
                      google.com/tpu: 2
                  volumeMounts:
                    - {name: shm, mountPath: /dev/shm}
                - name: numa-2
                  image: registry.example.com/llm/jax-tpu:0.8.0
                  command:
                    - bash
                    - -c
                    - |
                      set -o pipefail
                      python -m pretrain config.yml 2>&1 | tee /tmp/train.log
                      code=$?
                      gcloud storage cp /tmp/train.log "gs://example-runs/moe/worker-${JOB_COMPLETION_INDEX}.log"
                      exit "$code"
                  resources:
                    limits:
                      google.com/tpu: 2
                  volumeMounts:
                    - {name: shm, mountPath: /dev/shm}
              volumes:
                - name: shm
                  emptyDir: {medium: Memory, sizeLimit: 16Gi}
