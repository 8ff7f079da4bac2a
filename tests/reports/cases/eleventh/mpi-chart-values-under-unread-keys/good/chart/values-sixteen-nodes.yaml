# helm install wide ./chart -f chart/values-sixteen-nodes.yaml
nodes: 16
gpusPerNode: 8
testArgs: -b 8G -e 8G -g 1 -n 20
