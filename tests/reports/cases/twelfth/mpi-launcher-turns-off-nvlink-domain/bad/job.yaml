apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: moe
  namespace: ml
spec:
  slotsPerWorker: 4
  launcherCreationPolicy: WaitForWorkersReady
  runPolicy: {cleanPodPolicy: Running, backoffLimit: 3}
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        spec:
          containers:
            - name: launcher
              image: registry.example.com/ml/moe:2.1.0
              command:
                - mpirun
                - --allow-run-as-root
                - -np
                - "8"
                - -x
                - PATH
                - -x
                - LD_LIBRARY_PATH
                - -x
                - NCCL_MNNVL_ENABLE=0
                - python
                - train.py
    Worker:
      replicas: 2
      template:
        spec:
          nodeSelector:
            nvidia.com/gpu.product: NVIDIA-GB200
          resourceClaims:
            - {name: channel, resourceClaimTemplateName: moe-channel}
          containers:
            - name: worker
              image: registry.example.com/ml/moe:2.1.0
              readinessProbe:
                tcpSocket: {port: 22}
              env:
                - {name: NCCL_MNNVL_ENABLE, value: "1"}
              resources:
                claims:
                  - name: channel
                limits:
                  nvidia.com/gpu: 4
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 16Gi}
