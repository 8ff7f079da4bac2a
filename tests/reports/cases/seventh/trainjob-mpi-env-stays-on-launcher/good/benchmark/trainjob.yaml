apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: finetune
  namespace: ml
spec:
  runtimeRef:
    name: team-mpi
  trainer:
    numNodes: 3
    command:
      - mpirun
      - -x
      - PATH
      - -x
      - LD_LIBRARY_PATH
      - -x
      - MODEL_NAME
      - python
      - /app/train.py
    env:
      - name: MODEL_NAME
        value: example/chat-1.5b
