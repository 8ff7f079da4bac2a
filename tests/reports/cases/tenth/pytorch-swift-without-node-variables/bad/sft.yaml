apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: chat-sft
  namespace: ml
spec:
  runPolicy: {cleanPodPolicy: Running}
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      restartPolicy: Never
      template: &pod
        spec:
          containers:
            - name: pytorch
              image: registry.example.com/llm/ms-swift:3.10.1
              command: [bash, -c]
              args:
                - |
                  export NPROC_PER_NODE=8
                  exec swift sft --model example/chat-8b --dataset example/dialogues --deepspeed zero2
              resources:
                limits:
                  nvidia.com/gpu: 8
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
    Worker:
      replicas: 1
      restartPolicy: Never
      template: *pod
