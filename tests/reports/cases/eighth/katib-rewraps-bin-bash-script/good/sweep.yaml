apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata:
  name: block-sweep
  namespace: vision
spec:
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: random}
  parallelTrialCount: 2
  maxTrialCount: 10
  maxFailedTrialCount: 2
  parameters:
    - name: blocks
      parameterType: int
      feasibleSpace: {min: "2", max: "12"}
  trialTemplate:
    primaryContainerName: fit
    trialParameters:
      - {name: blocks, reference: blocks}
    trialSpec:
      apiVersion: batch/v1
      kind: Job
      spec:
        backoffLimit: 0
        template:
          spec:
            restartPolicy: Never
            containers:
              - name: fit
                image: registry.example.com/vision/resnet:1.0.0
                command: [bash, -c]
                args:
                  - cd /opt/model && python fit.py --blocks=${trialParameters.blocks}
                resources:
                  limits: {cpu: "8", memory: 32Gi}
