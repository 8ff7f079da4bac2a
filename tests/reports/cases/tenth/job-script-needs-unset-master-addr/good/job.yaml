apiVersion: batch/v1
kind: Job
metadata:
  name: adapter
  namespace: ml
spec:
  completionMode: Indexed
  parallelism: 2
  completions: 2
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      subdomain: adapter
      containers:
        - name: main
          image: registry.example.com/llm/adapter:0.9.0
          command: [bash, /launch/launch.sh]
          env:
            - {name: GPUS, value: "8"}
            - {name: MASTER_ADDR, value: adapter-0.adapter}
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
          configMap: {name: adapter-launch}
