apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../base]
patches:
  - target:
      kind: LeaderWorkerSet
      name: experts-gpu-decode
    patch: |-
      - op: add
        path: /spec/leaderWorkerTemplate/workerTemplate/spec/containers/0/env/-
        value: {name: NCCL_SOCKET_IFNAME, value: eth0}
