# Known defects of releases. trainlint/kinds/defects.py explains the keys.
grid-leaves-out-maximum:
  kinds: [Experiment]
  when: [spec.parameters.*.feasibleSpace.max, spec.algorithm.algorithmName ~ grid]
  fixed: [0.13.0]
  harm: leaves a range's max out of a grid, so that value is never tried
  remedy: list the values
  source: https://github.com/kubeflow/katib/pull/1732
  example: |2
      apiVersion: kubeflow.org/v1beta1
      kind: Experiment
      metadata: {name: search}
      spec:
        algorithm: {algorithmName: grid}
    -   parameters: [{name: layers, parameterType: int, feasibleSpace: {min: "2", max: "4"}}]
    +   parameters: [{name: layers, parameterType: discrete, feasibleSpace: {list: ["2", "3", "4"]}}]

trial-metadata-rejected:
  kinds: [Experiment]
  when: ['spec.trialTemplate.trialParameters.** ~ \$\{trialSpec\..*', spec.parameters.*]
  since: "0.13"
  fixed: [0.14.0]
  harm: takes a reference to the trial's metadata for an unknown parameter, so its webhook rejects the Experiment
  remedy: read it through the downward API
  source: https://github.com/kubeflow/katib/pull/1848
  example: |2
      # base: experiment at spec.trialTemplate
    - trialParameters: [{name: lr, reference: "${trialSpec.Name}"}]
    + trialParameters: [{name: lr, reference: lr}]

volcano-trial-rejected:
  kinds: [Experiment]
  when: [spec.trialTemplate.trialSpec.apiVersion ~ batch.volcano.sh/.*, beside.kind ~ Job]
  fixed: [0.15.0]
  harm: validates a Volcano Job as a batch Job, so its webhook rejects the Experiment
  remedy: use another kind of trial
  source: https://github.com/kubeflow/katib/pull/2025
  example: |2
      # base: experiment at spec.trialTemplate.trialSpec
    - apiVersion: batch.volcano.sh/v1alpha1
    + apiVersion: batch/v1

stopped-trial-without-metrics:
  kinds: [Experiment]
  when:
    - spec.trialTemplate.retain ~ false or spec.earlyStopping.algorithmName
    - spec.earlyStopping.algorithmName
    - no spec.trialTemplate.retain ~ true
  harm: deletes the job of a trial that is stopped early before it reads its metrics, so the trial has no result
  remedy: set trialTemplate.retain to true
  source: kubeflow/katib pkg/controller.v1beta1/trial/trial_controller.go@v0.19.0
  example: |2
      # base: experiment at spec
      earlyStopping: {algorithmName: medianstop}
    - trialTemplate: {retain: false}
    + trialTemplate: {retain: true}
