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
