apiVersion: batch/v1
kind: Job
metadata:
  name: forecast
  namespace: series
spec:
  backoffLimit: 2
  template:
    spec:
      restartPolicy: Never
      terminationGracePeriodSeconds: 120
      containers:
        - name: main
          image: registry.example.com/series/forecast:1.6.0
          command: [bash, /launch/launch.sh]
          resources:
            limits:
              nvidia.com/gpu: 1
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
            - {name: launch, mountPath: /launch}
            - {name: state, mountPath: /state}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 16Gi}
        - name: launch
          configMap: {name: forecast-launch}
        - name: state
          persistentVolumeClaim: {claimName: forecast-state}
