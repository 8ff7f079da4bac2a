apiVersion: batch/v1
kind: Job
metadata:
  name: vocoder
  namespace: ml
spec:
  backoffLimit: 4
  template:
    spec:
      restartPolicy: Never
      terminationGracePeriodSeconds: 300
      containers:
        - name: main
          image: registry.example.com/ml/vocoder:1.1.0
          command: [bash, /launch/launch.sh]
          resources:
            limits:
              nvidia.com/gpu: 1
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
            - {name: launch, mountPath: /launch}
            - {name: runs, mountPath: /runs}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 16Gi}
        - name: launch
          configMap: {name: vocoder-launch}
        - name: runs
          persistentVolumeClaim: {claimName: runs}
