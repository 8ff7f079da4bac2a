# Known defects of releases. trainlint/kinds/defects.py explains the keys.
deadline-without-timer:
  kinds: [KubeflowJob]
  when:
    - spec.runPolicy.activeDeadlineSeconds > 0
    - &own apiVersion ~ kubeflow.org/v1 # mpi-operator's MPIJob has the same view
    - no spec.*.*.template.spec.activeDeadlineSeconds
    - no metadata.labels[trainlint/spec] # gen gives new runs the remedy, and never edits an older one
  harm: sets no timer for the deadline, so a job whose pods do not change runs past it, for up to about ten hours
  remedy: give the pods an activeDeadlineSeconds that is a minute longer, as a pod that fails on it wakes the operator
  is_advice: true
  seen: 1.9.4
  source: kubeflow/trainer pkg/common/util/fake_workqueue.go@v1.9.4
  example: |2
      # base: tf-job
      spec:
        runPolicy: {activeDeadlineSeconds: 3600, cleanPodPolicy: Running}
    +   tfReplicaSpecs: {Worker: {template: {spec: {activeDeadlineSeconds: 3660}}}}

exit-code-fails-job:
  kinds: [TFJob]
  when: [role.restartPolicy ~ ExitCode]
  fixed: [1.6.0]
  harm: forgets that it restarts a pod under ExitCode while other pods run, and fails the TFJob
  remedy: use OnFailure
  source: https://github.com/kubeflow/trainer/pull/1562
  example: |2
      # base: tf-job
    - spec: {tfReplicaSpecs: {Worker: {replicas: 2, restartPolicy: ExitCode}}}
    + spec: {tfReplicaSpecs: {Worker: {replicas: 2, restartPolicy: OnFailure}}}

mxjob-without-times:
  kinds: [MXJob]
  when: [spec.runPolicy.ttlSecondsAfterFinished]
  fixed: [1.6.0]
  harm: does not store when an MXJob ends, so its TTL never deletes it
  remedy: remove it
  source: https://github.com/kubeflow/trainer/pull/1643
  example: |2
      apiVersion: kubeflow.org/v1
      kind: MXJob
      metadata: {name: ranker}
      spec:
        jobMode: MXTrain
    -   runPolicy: {ttlSecondsAfterFinished: 3600}
        mxReplicaSpecs:
          Scheduler: &role {template: {spec: {containers: [{name: mxnet, image: "train:1.0"}]}}}
          Server: *role
          Worker: *role

dynamic-workers-without-cluster:
  kinds: [TFJob]
  when: [spec.enableDynamicWorker ~ true]
  fixed: [1.7.0]
  harm: writes the peers of dynamic workers under a key of TF_CONFIG that TensorFlow does not read, so it finds no cluster
  remedy: remove it
  source: https://github.com/kubeflow/trainer/pull/1798
  example: |2
      # base: tf-job
      spec:
    -   enableDynamicWorker: true
        tfReplicaSpecs: {PS: {replicas: 1}, Worker: {replicas: 2}}

processes-need-master:
  kinds: [PyTorchJob]
  when:
    - spec.nprocPerNode !~ 1
    - no spec.pytorchReplicaSpecs.Master
    - no spec.elasticPolicy.nProcPerNode
    - no spec.pytorchReplicaSpecs.** ~ (?i).*nproc.per.node.*
  since: "1.7"
  fixed: [1.8.0]
  harm: passes nprocPerNode only to a job with a Master, so torchrun starts one process in each pod
  remedy: pass --nproc-per-node to torchrun
  source: https://github.com/kubeflow/trainer/pull/1948
  example: |2
      apiVersion: kubeflow.org/v1
      kind: PyTorchJob
      metadata: {name: bert}
      spec:
        nprocPerNode: "8"
        elasticPolicy: {rdzvBackend: c10d, minReplicas: 2, maxReplicas: 2}
        pytorchReplicaSpecs:
          Worker:
            replicas: 2
    -       template: {spec: {containers: [{name: pytorch, image: "train:1.0", command: [torchrun, a.py]}]}}
    +       template: {spec: {containers: [{name: pytorch, image: "train:1.0", command: [torchrun, --nproc-per-node=8, a.py]}]}}

ttl-blocks-suspension: # The rule of this name reports 1.7.
  kinds: [KubeflowJob]
  when: [spec.runPolicy.ttlSecondsAfterFinished, *own, spec.runPolicy.suspend ~ true or kueue]
  since: "1.8"
  fixed: [1.8.1]
  harm: fails to suspend a job that has a TTL, so the job still counts as active and a preemption never ends
  remedy: remove it
  source: https://github.com/kubeflow/trainer/pull/2243
  example: |2
      # base: tf-job
      metadata: {labels: {kueue.x-k8s.io/queue-name: team}}
    - spec: {runPolicy: {ttlSecondsAfterFinished: 3600}}
