apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata:
  name: booster
  namespace: ml
spec:
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm:
    algorithmName: random
  parallelTrialCount: 2
  maxTrialCount: 16
  maxFailedTrialCount: 3
  parameters:
    - name: lr
      parameterType: double
      feasibleSpace:
        min: "0.01"
        max: "0.2"
  trialTemplate:
    primaryContainerName: trainer
    trialParameters:
      - {name: value, reference: lr}
    trialSpec:
      apiVersion: batch/v1
      kind: Job
      spec:
        backoffLimit: 2
        template:
          spec:
            restartPolicy: Never
            containers:
              - name: train
                image: registry.example.com/ml/trainer:1.4.0
                command: [python, train.py, "--lr=${trialParameters.value}"]
                resources:
                  limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
