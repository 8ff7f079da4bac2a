apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: protein
  namespace: bio
spec:
  runPolicy: {cleanPodPolicy: Running}
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      restartPolicy: Never
      template:
        spec:
          containers:
            - name: pytorch
              image: registry.example.com/bio/protein-lm:1.0.3
              command: [bash, -c]
              args:
                - |
                  exec accelerate launch --multi_gpu --num_machines 4 --num_processes 4 --machine_rank "$RANK" \
                    --main_process_ip "$MASTER_ADDR" --main_process_port "$MASTER_PORT" \
                    mlm.py --dataloader_num_workers 8 --output_dir /shared/out
              resources:
                limits:
                  nvidia.com/gpu: 1
              volumeMounts:
                - {name: shared, mountPath: /shared}
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
            - name: shared
              persistentVolumeClaim: {claimName: shared}
    Worker:
      replicas: 3
      restartPolicy: Never
      template:
        spec:
          containers:
            - name: pytorch
              image: registry.example.com/bio/protein-lm:1.0.3
              command: [bash, -c]
              args:
                - |
                  exec accelerate launch --multi_gpu --num_machines 4 --num_processes 4 --machine_rank "$RANK" \
                    --main_process_ip "$MASTER_ADDR" --main_process_port "$MASTER_PORT" \
                    mlm.py --dataloader_num_workers 8 --output_dir /shared/out
              resources:
                limits:
                  nvidia.com/gpu: 1
              volumeMounts:
                - {name: shared, mountPath: /shared}
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
            - name: shared
              persistentVolumeClaim: {claimName: shared}
