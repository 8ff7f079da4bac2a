apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: rollouts
  namespace: llm
  annotations:
    ray.io/overwrite-container-cmd: "true"
spec:
  headGroupSpec:
    rayStartParams: {dashboard-host: 0.0.0.0, block: "false"}
    template:
      spec:
        containers:
          - name: head
            image: registry.example.com/llm/ray:2.37.0
            command: [/bin/bash, -lc, --]
            args:
              - |
                set -e
                ulimit -n 65536
                $KUBERAY_GEN_RAY_START_CMD
                exec python rollout_server.py
            resources:
              limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
