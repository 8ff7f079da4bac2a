apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata:
  name: demand
  namespace: retail
spec:
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: grid}
  parallelTrialCount: 2
  maxTrialCount: 4
  maxFailedTrialCount: 2
  parameters:
    - name: rate
      parameterType: double
      feasibleSpace: {min: "0.25", max: "1.0"}
  trialTemplate:
    primaryContainerName: fit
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
              - name: fit
                image: registry.example.com/retail/demand:1.0.0
                command: [python, fit.py, "--rate=${trialParameters.rate}"]
                resources:
                  limits: {cpu: "8", memory: 32Gi}
