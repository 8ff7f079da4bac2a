apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata:
  name: rate-sweep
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
    primaryContainerName: pytorch
    primaryPodLabels:
      replica-type: master
    trialParameters:
      - {name: rate, reference: rate}
    trialSpec:
      apiVersion: kubeflow.org/v1
      kind: PyTorchJob
      spec:
        runPolicy: {backoffLimit: 2}
        pytorchReplicaSpecs:
          Master:
            replicas: 1
            restartPolicy: OnFailure
            template:
              spec:
                containers:
                  - name: pytorch
                    image: registry.example.com/vision/segment:1.3.0
                    command: [python, fit.py, "--rate=${trialParameters.rate}"]
                    resources:
                      limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
                    volumeMounts:
                      - {name: shm, mountPath: /dev/shm}
                volumes:
                  - name: shm
                    emptyDir: {medium: Memory, sizeLimit: 8Gi}
          Worker:
            replicas: 1
            restartPolicy: OnFailure
            template:
              spec:
                containers:
                  - name: pytorch
                    image: registry.example.com/vision/segment:1.3.0
                    command: [python, fit.py, "--rate=${trialParameters.rate}"]
                    resources:
                      limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
                    volumeMounts:
                      - {name: shm, mountPath: /dev/shm}
                volumes:
                  - name: shm
                    emptyDir: {medium: Memory, sizeLimit: 8Gi}
