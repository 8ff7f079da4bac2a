apiVersion: apps/v1
kind: Deployment
metadata:
  name: training-operator
  namespace: kubeflow
spec:
  replicas: 1
  selector:
    matchLabels: {control-plane: kubeflow-training-operator}
  template:
    metadata:
      labels: {control-plane: kubeflow-training-operator}
    spec:
      serviceAccountName: training-operator
      containers:
        - name: training-operator
          image: registry.example.com/mirror/kubeflow/training-operator:v1.8.1
          command: [/manager]
          args:
            - --zap-log-level=info
            - --gang-scheduler-name=volcano
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: training-operator
  namespace: kubeflow
