apiVersion: batch/v1
kind: Job
metadata:
  name: distil
  namespace: llm
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example.com/llm/distil:1.7.0
          command: [torchrun, --standalone, --nproc-per-node=4, distil.py]
          env:
            - name: NCCL_CUMEM_HOST_ENABLE
              value: "0"
          resources:
            limits:
              nvidia.com/gpu: 4
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 16Gi}
