# Known defects of releases. trainlint/kinds/defects.py explains the keys.
failed-leader-blocks-followers:
  kinds: [JobSet]
  when:
    - pod.spec.restartPolicy ~ Never
    - metadata.annotations[alpha.jobset.sigs.k8s.io/exclusive-topology] or
      role.template.metadata.annotations[alpha.jobset.sigs.k8s.io/exclusive-topology]
    - no metadata.annotations[alpha.jobset.sigs.k8s.io/node-selector]
    - no role.template.metadata.annotations[alpha.jobset.sigs.k8s.io/node-selector]
    - role.template.spec.parallelism > 1
    - no role.template.spec.backoffLimit ~ 0
    - no role.template.spec.backoffLimitPerIndex ~ 0
    - no role.template.spec.podFailurePolicy
  harm: rejects the other pods of an exclusively placed Job once its first pod has failed and been replaced, so it hangs
  remedy: give the Job a backoffLimit of 0, and let the JobSet restart it
  seen: 0.12.0
  source: https://github.com/kubernetes-sigs/jobset/pull/1276
  example: |2
      # base: jobset
      metadata: {annotations: {alpha.jobset.sigs.k8s.io/exclusive-topology: kubernetes.io/hostname}}
      spec:
        replicatedJobs:
          - template:
              spec:
                parallelism: 2
                completions: 2
    +           backoffLimit: 0
                template: {spec: {restartPolicy: Never}}
