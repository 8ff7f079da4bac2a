apiVersion: v1
kind: ConfigMap
metadata:
  name: volcano-scheduler-configmap
  namespace: volcano-system
data:
  volcano-scheduler.conf: |
    actions: "enqueue, allocate, reclaim, backfill"
    tiers:
      - plugins:
          - name: priority
          - name: gang
            enablePreemptable: false
      - plugins:
          - name: predicates
          - name: capacity
            enableHierarchy: true
          - name: nodeorder
