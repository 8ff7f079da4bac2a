apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: text
  namespace: ml
spec:
  failurePolicy: {maxRestarts: 2}
  replicatedJobs:
    - name: slice
      template:
        spec:
          parallelism: 4
          completions: 4
          backoffLimit: 0
          template:
            metadata:
              annotations:
                gke-gcsfuse/volumes: "true"
            spec:
              restartPolicy: Never
              serviceAccountName: trainer
              hostNetwork: true
              dnsPolicy: ClusterFirstWithHostNet
              nodeSelector:
                cloud.google.com/gke-tpu-accelerator: tpu-v5-lite-podslice
                cloud.google.com/gke-tpu-topology: 4x4
              containers:
                - name: main
                  image: registry.example.com/llm/jax-tpu:0.4.30
                  command: [python, -m, train, --data-dir=/corpus]
                  resources:
                    limits:
                      google.com/tpu: 4
                  volumeMounts:
                    - {name: shm, mountPath: /dev/shm}
                    - {name: corpus, mountPath: /corpus, readOnly: true}
              volumes:
                - name: shm
                  emptyDir: {medium: Memory, sizeLimit: 16Gi}
                - name: corpus
                  csi:
                    driver: gcsfuse.csi.storage.gke.io
                    volumeAttributes: {bucketName: example-corpus}
