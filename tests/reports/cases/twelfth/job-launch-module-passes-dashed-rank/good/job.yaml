apiVersion: batch/v1
kind: Job
metadata:
  name: coder
  namespace: ml
spec:
  backoffLimit: 2
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: train
          image: pytorch/pytorch:2.1.0-cuda12.1-cudnn8-runtime
          command: [python, -m, torch.distributed.launch, --nproc_per_node=2, /scripts/finetune.py]
          resources:
            limits:
              nvidia.com/gpu: 2
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
            - {name: script, mountPath: /scripts}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 16Gi}
        - name: script
          configMap: {name: coder-script}
