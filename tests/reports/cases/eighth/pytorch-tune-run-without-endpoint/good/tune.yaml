apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: instruct
  namespace: llm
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
              image: registry.example.com/llm/torchtune:0.6.1
              command: [tune, run]
              args:
                - --nnodes=2
                - --nproc_per_node=8
                - --rdzv_endpoint=$(MASTER_ADDR):$(MASTER_PORT)
                - full_finetune_distributed
                - --config
                - configs/instruct.yaml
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
