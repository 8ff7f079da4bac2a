apiVersion: batch/v1
kind: Job
metadata:
  name: downscaler
  namespace: weather
spec:
  backoffLimit: 2
  podFailurePolicy:
    rules:
      - action: Ignore
        onPodConditions: [{type: DisruptionTarget, status: "True"}]
  template:
    metadata:
      labels: {app: downscaler}
      annotations: {karpenter.sh/do-not-disrupt: "true"}
    spec:
      restartPolicy: Never
      nodeSelector: {pool: gpu}
      containers:
        - name: main
          image: registry.example.com/weather/downscaler:2.2.0
          command: [python, train.py, --epochs=200]
          resources:
            limits:
              nvidia.com/gpu: 1
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 8Gi}
