apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: gptq-tune
  namespace: llm
spec:
  nprocPerNode: "8"
  runPolicy: {cleanPodPolicy: Running}
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      restartPolicy: Never
      template:
        spec:
          securityContext: {runAsNonRoot: true, runAsUser: 1000740000, fsGroup: 1000740000}
          containers:
            - name: pytorch
              image: registry.example.com/llm/tuning:2.0.1
              command: [torchrun, tune.py, --quantization=gptq, --kernels=triton_v2, --output=/work/out]
              env:
                - {name: HF_HOME, value: /work/hf}
              resources:
                limits:
                  nvidia.com/gpu: 8
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
                - {name: work, mountPath: /work}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
            - name: work
              persistentVolumeClaim: {claimName: gptq-work}
