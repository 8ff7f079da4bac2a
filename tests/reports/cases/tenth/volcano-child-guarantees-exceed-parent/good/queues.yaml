apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: research
spec:
  parent: root
  deserved: {cpu: "96", memory: 384Gi}
  guarantee:
    resource: {cpu: "80"}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: vision
spec:
  parent: research
  deserved: {cpu: "48", memory: 192Gi}
  guarantee:
    resource: {cpu: "40"}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: speech
spec:
  parent: research
  deserved: {cpu: "48", memory: 192Gi}
  guarantee:
    resource: {cpu: "40"}
