apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: rollouts
  namespace: llm
  annotations:
    ray.io/overwrite-container-cmd: "true"
spec:
  headGroupSpec:
    rayStartParams: {dashboard-host: 0.0.0.0}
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
                ray start --head --dashboard-host=0.0.0.0 --dashboard-agent-listen-port=52365 --num-cpus=8 --num-gpus=1
                exec python rollout_server.py
            resources:
              limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
