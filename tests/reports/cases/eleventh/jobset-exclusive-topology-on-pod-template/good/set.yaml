apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: decoder
  namespace: tpu
spec:
  failurePolicy: {maxRestarts: 3}
  replicatedJobs:
    - name: slice
      replicas: 2
      template:
        metadata:
          annotations:
            alpha.jobset.sigs.k8s.io/exclusive-topology: cloud.google.com/gke-nodepool
        spec:
          parallelism: 4
          completions: 4
          backoffLimit: 0
          template:
            spec:
              restartPolicy: Never
              nodeSelector:
                cloud.google.com/gke-tpu-accelerator: tpu-v5-lite-podslice
                cloud.google.com/gke-tpu-topology: 4x4
              containers:
                - name: main
                  image: registry.example.com/tpu/decoder:3.1.0
                  command: [python, pretrain.py]
                  resources:
                    limits:
                      google.com/tpu: 4
                  volumeMounts:
                    - {name: shm, mountPath: /dev/shm}
              volumes:
                - name: shm
                  emptyDir: {medium: Memory, sizeLimit: 16Gi}
