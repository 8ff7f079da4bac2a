apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: captions
  namespace: vision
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
                  image: registry.example.com/vision/captions:0.4.0
                  command:
                    - torchrun
                    - --nnodes=2
                    - --nproc_per_node=4
                    - --master_addr=captions-ranks-0-0.captions
                    - --node_rank
                    - $JOB_COMPLETION_INDEX
                    - train.py
                  resources:
                    limits:
                      nvidia.com/gpu: 4
                  volumeMounts:
                    - {name: shm, mountPath: /dev/shm}
              volumes:
                - name: shm
                  emptyDir: {medium: Memory, sizeLimit: 16Gi}
