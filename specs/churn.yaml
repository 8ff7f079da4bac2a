framework: xgboost
image: registry.example.com/ml/churn:2.1.4
command: python train.py --rounds 500
nodes: 3
cpu: 8
memory: 32Gi
