apiVersion: batch/v1
kind: Job
metadata:
  name: variants-v2
  namespace: genomics
spec:
  backoffLimit: 1
  template:
    metadata:
      labels: {sidecar.istio.io/inject: "false"}
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example.com/bio/variants:2.0.0
          command: [python, fit.py]
          envFrom:
            - secretRef: {name: bucket}
          resources:
            limits: {cpu: "8", memory: 32Gi}
