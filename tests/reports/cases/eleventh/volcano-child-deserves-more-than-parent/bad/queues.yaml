apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: research
spec:
  parent: root
  capability: {cpu: "128", memory: 512Gi}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: proteins
spec:
  parent: research
  deserved: {cpu: "32", memory: 128Gi}
