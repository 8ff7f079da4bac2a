apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: paths
  namespace: llm
spec:
  successPolicy: {operator: All, targetReplicatedJobs: [head]}
  failurePolicy: {maxRestarts: 3}
  replicatedJobs:
    - name: head
      template:
        spec:
          parallelism: 1
          completions: 1
          backoffLimit: 0
          template:
            spec:
              restartPolicy: Never
              containers:
                - name: pathways-rm
                  image: us-docker.pkg.dev/cloud-tpu-v2-images/pathways/server:jax-0.6.2
                  args:
                    - --node_type=resource_manager
                    - --server_port=29001
                    - --instance_count=1
                    - --instance_type=tpuv6e:4x4
                    - --gcs_scratch_location=gs://example-runs/scratch
                - name: pathways-proxy
                  image: us-docker.pkg.dev/cloud-tpu-v2-images/pathways/proxy_server:jax-0.6.2
                  args:
                    - --server_port=29000
                    - --resource_manager_address=paths-head-0-0.paths:29001
                    - --gcs_scratch_location=gs://example-runs/scratch
                - name: main
                  image: registry.example.com/llm/paths:0.6.2
                  command: [python, train.py]
                  env:
                    - {name: JAX_PLATFORMS, value: proxy}
                    - {name: JAX_BACKEND_TARGET, value: "grpc://paths-head-0-0.paths:29000"}
    - name: worker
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
                cloud.google.com/gke-tpu-accelerator: tpu-v6e-slice
                cloud.google.com/gke-tpu-topology: 4x4
              containers:
                - name: pathways-worker
                  image: us-docker.pkg.dev/cloud-tpu-v2-images/pathways/server:jax-0.6.2
                  args:
                    - --server_port=29005
                    - --resource_manager_address=paths-head-0-0.paths:29001
                    - --gcs_scratch_location=gs://example-runs/scratch
                  resources:
                    limits:
                      google.com/tpu: 4
