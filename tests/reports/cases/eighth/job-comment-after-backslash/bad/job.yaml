apiVersion: batch/v1
kind: Job
metadata:
  name: scenes
spec:
  backoffLimit: 2
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example.com/vision/scenes:0.3.0
          command: [bash, /launch/launch.sh]
          resources:
            limits:
              nvidia.com/gpu: 4
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
            - {name: launch, mountPath: /launch}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 16Gi}
        - name: launch
          configMap: {name: scenes-launch}
