apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: workspace
  namespace: llm
spec:
  accessModes: [ReadWriteMany]
  storageClassName: shared-files
  resources:
    requests: {storage: 100Gi}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: helper
  namespace: llm
spec:
  runtimeRef: {name: tune-with-data}
  initializer:
    dataset:
      storageUri: hf://example/dialogues
