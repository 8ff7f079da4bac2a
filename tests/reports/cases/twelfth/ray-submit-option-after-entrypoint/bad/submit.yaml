apiVersion: batch/v1
kind: Job
metadata:
  name: submit-ranker
  namespace: ml
spec:
  backoffLimit: 2
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: train
          image: registry.example.com/ml/ray:2.46.0
          command:
            - bash
            - -c
            - |
              set -e
              export RAY_ADDRESS=http://shared-head-svc:8265
              timeout 900 bash -c 'until ray job list; do sleep 5; done'
              mkdir /tmp/code
              cp /code/fit.py /tmp/code/
              ray job submit -- python fit.py --working-dir /tmp/code
          resources:
            limits: {cpu: "1", memory: 1Gi}
          volumeMounts:
            - {name: code, mountPath: /code}
      volumes:
        - name: code
          configMap: {name: code}
