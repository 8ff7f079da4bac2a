apiVersion: batch/v1
kind: Job
metadata:
  name: dialog
spec:
  backoffLimit: 2
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example.com/llm/dialog:2.3.0
          command: [bash, /launch/finetune.sh]
          resources:
            limits:
              nvidia.com/gpu: 8
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
            - {name: launch, mountPath: /launch}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 16Gi}
        - name: launch
          configMap: {name: dialog-launch}
