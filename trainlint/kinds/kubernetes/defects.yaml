# Known defects of releases. trainlint/kinds/defects.py explains the keys.
workers-start-at-zero:
  kinds: [LeaderWorkerSet]
  when: [spec.leaderWorkerTemplate.size > 1]
  fixed: [1.27.0]
  harm: numbers a StatefulSet's pods from 0 by default, so LeaderWorkerSet takes a worker for a leader and forms no group
  remedy: use a JobSet
  source: https://github.com/kubernetes-sigs/lws/pull/394
  example: |2
      # base: leader-worker-set
    + spec: {leaderWorkerTemplate: {size: 1}}
