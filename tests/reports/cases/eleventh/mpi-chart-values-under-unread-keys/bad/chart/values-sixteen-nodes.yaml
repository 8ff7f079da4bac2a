# helm install wide ./chart -f chart/values-sixteen-nodes.yaml
replicaCount: 16
slotsPerWorker: 8
testArgs: -b 8G -e 8G -g 1 -n 20
