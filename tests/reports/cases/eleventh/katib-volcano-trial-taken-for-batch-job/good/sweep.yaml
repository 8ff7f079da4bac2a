apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata:
  name: tagger-rate
  namespace: speech
spec:
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: random}
  parallelTrialCount: 2
  maxTrialCount: 10
  maxFailedTrialCount: 2
  parameters:
    - name: rate
      parameterType: double
      feasibleSpace: {min: "0.0001", max: "0.01"}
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
                image: registry.example.com/speech/tagger:1.2.0
                command: [python, fit.py, "--rate=${trialParameters.rate}"]
                resources:
                  limits: {cpu: "8", memory: 32Gi}
