# Known defects of releases. trainlint/kinds/defects.py explains the keys.
subgroups-of-one:
  kinds: [LeaderWorkerSet]
  when:
    - spec.leaderWorkerTemplate.subGroupPolicy.subGroupSize ~ 1
    - no beside.subGroupPolicyType ~ LeaderExcluded
    - spec.leaderWorkerTemplate.size > 1
    - metadata.annotations[leaderworkerset.sigs.k8s.io/subgroup-exclusive-topology]
  fixed: [0.10.0]
  harm: puts the leader and the first worker into one subgroup of size 1, so they must share a topology domain
  remedy: use pod anti-affinity
  source: https://github.com/kubernetes-sigs/lws/pull/918
  example: |2
      # base: leader-worker-set
    - metadata: {annotations: {leaderworkerset.sigs.k8s.io/subgroup-exclusive-topology: example.com/slice}}
    - spec: {leaderWorkerTemplate: {subGroupPolicy: {subGroupSize: 1}}}

tpu-subgroups-of-one:
  kinds: [LeaderWorkerSet]
  when:
    - spec.leaderWorkerTemplate.subGroupPolicy.subGroupSize ~ 1
    - no beside.subGroupPolicyType ~ LeaderExcluded
    - spec.leaderWorkerTemplate.size > 1
    - no metadata.annotations[leaderworkerset.sigs.k8s.io/subgroup-exclusive-topology]
    - >-
      spec.leaderWorkerTemplate.leaderTemplate.spec.containers.*.resources.*[google.com/tpu] or
      no spec.leaderWorkerTemplate.leaderTemplate
    - spec.leaderWorkerTemplate.workerTemplate.spec.containers.*.resources.*[google.com/tpu]
  fixed: [0.10.0]
  harm: numbers subgroups of size 1 wrongly, so each worker gets the TPU host name of another pod
  remedy: make each pod a group of its own
  source: https://github.com/kubernetes-sigs/lws/pull/918
  example: |2
      # base: leader-worker-set at spec.leaderWorkerTemplate
    - subGroupPolicy: {subGroupSize: 1}
      workerTemplate: {spec: {containers: [{resources: {limits: {google.com/tpu: 4}}}]}}

none-unavailable:
  kinds: [LeaderWorkerSet]
  when: ["spec.rolloutStrategy.rollingUpdateConfiguration.maxUnavailable ~ 0%?", "beside.maxSurge !~ 0%?"]
  fixed: [0.9.0]
  kubernetes: "1.35"
  harm: >-
    hands a maxUnavailable of 0 to its StatefulSet, so no pod is created where the gate MaxUnavailableStatefulSet is on,
    as in Kubernetes 1.35.0 and from 1.37
  remedy: set it to 1
  source: https://github.com/kubernetes-sigs/lws/pull/781
  example: |2
      # base: leader-worker-set
    - spec: {rolloutStrategy: {rollingUpdateConfiguration: {maxSurge: 1, maxUnavailable: 0}}}
    + spec: {rolloutStrategy: {rollingUpdateConfiguration: {maxSurge: 1, maxUnavailable: 1}}}
