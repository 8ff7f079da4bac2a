apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata:
  name: dropout
  namespace: ml
spec:
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm:
    algorithmName: tpe
  parallelTrialCount: 2
  maxTrialCount: 16
  maxFailedTrialCount: 3
  parameters:
    - name: dropout
      parameterType: double
      feasibleSpace:
        min: "0.001"
        max: "0.6"
        distribution: uniform
  trialTemplate:
    primaryContainerName: train
    trialParameters:
      - {name: value, reference: dropout}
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
                command: [python, train.py, "--dropout=${trialParameters.value}"]
                resources:
                  limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
