apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: speech
  namespace: audio
spec:
  failurePolicy: {maxRestarts: 3}
  network: {subdomain: peers}
  replicatedJobs:
    - name: ranks
      replicas: 1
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
                  image: registry.example.com/audio/speech:3.3.0
                  command: [bash, -c]
                  args:
                    - |
                      exec torchrun --nnodes=2 --nproc-per-node=4 --node-rank="$JOB_COMPLETION_INDEX" \
                        --master-addr=speech-ranks-0-.peers.audio.svc.cluster.local train.py
                  resources:
                    limits:
                      nvidia.com/gpu: 4
                  volumeMounts:
                    - {name: shm, mountPath: /dev/shm}
              volumes:
                - name: shm
                  emptyDir: {medium: Memory, sizeLimit: 16Gi}
