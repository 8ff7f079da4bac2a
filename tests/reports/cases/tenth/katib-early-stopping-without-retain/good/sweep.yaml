apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata:
  name: denoise
  namespace: audio
spec:
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: random}
  earlyStopping:
    algorithmName: medianstop
    algorithmSettings:
      - {name: min_trials_required, value: "3"}
  parallelTrialCount: 2
  maxTrialCount: 10
  maxFailedTrialCount: 2
  parameters:
    - name: rate
      parameterType: double
      feasibleSpace: {min: "0.001", max: "0.01"}
  trialTemplate:
    retain: true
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
                image: registry.example.com/audio/denoise:1.0.0
                command: [python, fit.py, "--rate=${trialParameters.rate}"]
                resources:
                  limits: {cpu: "8", memory: 32Gi}
