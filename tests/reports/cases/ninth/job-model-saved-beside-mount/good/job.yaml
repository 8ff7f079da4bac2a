apiVersion: batch/v1
kind: Job
metadata:
  name: finetune-7b
  namespace: llm
spec:
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example.com/llm/finetune:0.3.0
          command: [python, finetune.py, --model=example/base-7b, --output-dir=/model/saved]
          env:
            - {name: HF_HOME, value: /model/saved/cache}
          resources:
            limits:
              nvidia.com/gpu: 1
              ephemeral-storage: 5Gi
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
            - {name: model, mountPath: /model/saved}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 8Gi}
        - name: model
          persistentVolumeClaim: {claimName: finetune-7b}
