apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: tiles
  namespace: ml
spec:
  runtimeRef: {name: torch}
  runtimePatches:
    - manager: example.com/vision
      trainingRuntimeSpec:
        template:
          spec:
            replicatedJobs:
              - name: node
                template:
                  spec:
                    template:
                      spec:
                        nodeSelector: {node-role: gpu}
  trainer:
    numNodes: 2
    command: [torchrun, tiles.py]
    resourcesPerNode:
      limits:
        nvidia.com/gpu: 4
