apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: words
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
              image: docker.io/pytorch/pytorch:2.5.1-cuda12.4-cudnn9-runtime
              command: [python, -m, torch.distributed.launch]
              args: [--nproc_per_node=8, /code/train.py, --steps=5000]
              resources:
                limits:
                  nvidia.com/gpu: 8
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
                - {name: launch, mountPath: /code}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
            - name: launch
              configMap: {name: words-code}
    Worker:
      replicas: 1
      restartPolicy: Never
      template: *pod
