apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: routine
value: 100
description: Gives way to urgent jobs.
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: urgent
value: 10000
description: Preempts routine jobs.
