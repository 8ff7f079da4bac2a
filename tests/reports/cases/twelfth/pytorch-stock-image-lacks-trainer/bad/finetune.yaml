apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: policy-tune
  namespace: ml
spec:
  nprocPerNode: "4"
  runPolicy: {cleanPodPolicy: Running}
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      restartPolicy: Never
      template: &pod
        spec:
          containers:
            - name: pytorch
              image: public.ecr.aws/deep-learning-containers/pytorch-training:2.8.0-gpu-py312-cu129-ubuntu22.04-ec2
              command:
                - bash
                - -c
                - |
                  set -euo pipefail
                  exec torchrun -m lerobot.scripts.lerobot_train \
                    --policy.type=act --policy.push_to_hub=false \
                    --dataset.repo_id=lerobot/libero_10 --output_dir=/fsx/policy-tune
              resources:
                limits:
                  nvidia.com/gpu: 4
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
                - {name: fsx, mountPath: /fsx}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
            - name: fsx
              persistentVolumeClaim: {claimName: fsx}
    Worker:
      replicas: 1
      restartPolicy: Never
      template: *pod
