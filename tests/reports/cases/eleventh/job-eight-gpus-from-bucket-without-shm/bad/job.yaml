apiVersion: batch/v1
kind: Job
metadata:
  name: selfsup
  namespace: vision
spec:
  backoffLimit: 0
  template:
    metadata:
      annotations:
        gke-gcsfuse/volumes: "true"
    spec:
      restartPolicy: Never
      serviceAccountName: bucket-user
      containers:
        - name: main
          image: registry.example.com/vision/selfsup:1.5.0
          command: [torchrun, --standalone, --nproc-per-node=8, train.py, --data=/bucket/images, --num_workers=10]
          resources:
            limits:
              nvidia.com/gpu: 8
          volumeMounts:
            - {name: bucket, mountPath: /bucket}
      volumes:
        - name: bucket
          csi:
            driver: gcsfuse.csi.storage.gke.io
            volumeAttributes: {bucketName: example-images, mountOptions: implicit-dirs}
