apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: zero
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
              image: registry.example.com/llm/zero:0.21.0
              command: [bash, -c]
              args:
                - exec accelerate launch --config_file /config/accelerate.yaml --machine_rank $RANK --main_process_ip $MASTER_ADDR --main_process_port $MASTER_PORT sft.py
              resources:
                limits:
                  nvidia.com/gpu: 8
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
                - {name: config, mountPath: /config}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
            - name: config
              configMap: {name: zero-config}
    Worker:
      replicas: 1
      restartPolicy: Never
      template: *pod
