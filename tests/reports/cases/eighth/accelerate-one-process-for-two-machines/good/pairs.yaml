apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: pairs
  namespace: nlp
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
              image: registry.example.com/nlp/pairs:1.0.2
              command: [accelerate, launch, --config_file, /launch/accelerate.yaml]
              args: [--machine_rank, $(RANK), --main_process_ip, $(MASTER_ADDR), --main_process_port, $(MASTER_PORT), fit.py]
              resources:
                limits:
                  nvidia.com/gpu: 1
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
                - {name: launch, mountPath: /launch}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
            - name: launch
              configMap: {name: pairs-accelerate}
    Worker:
      replicas: 1
      restartPolicy: Never
      template: *pod
