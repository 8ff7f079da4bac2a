apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata:
  name: subscriber-churn-boosted-trees-learning-rate-sweep-autumn
  namespace: tuning
spec:
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm:
    algorithmName: random
  parallelTrialCount: 2
  maxTrialCount: 12
  maxFailedTrialCount: 3
  parameters:
    - name: rate
      parameterType: double
      feasibleSpace: {min: "0.001", max: "0.1"}
  trialTemplate:
    primaryContainerName: main
    trialParameters:
      - {name: rate, reference: rate}
    trialSpec:
      apiVersion: batch/v1
      kind: Job
      spec:
        backoffLimit: 1
        template:
          spec:
            restartPolicy: Never
            containers:
              - name: main
                image: registry.example.com/tabular/churn:2.0.0
                command: [python, fit.py, "--rate=${trialParameters.rate}"]
                resources:
                  limits: {cpu: "8", memory: 32Gi}
