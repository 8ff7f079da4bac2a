# Known defects of releases. trainlint/kinds/defects.py explains the keys.
empty-role-rejected:
  kinds: [Job]
  when: [replicas ~ 0, kueue]
  fixed: [0.7.0]
  harm: cannot store a Workload with a role of no pods, so the job stays suspended
  remedy: remove the role
  source: kubernetes-sigs/kueue apis/kueue/v1beta1/workload_types.go@v0.6.3
  example: |2
      # base: ray-cluster
      metadata: {labels: {kueue.x-k8s.io/queue-name: team}}
    - spec: {workerGroupSpecs: [{replicas: 0}]}

partial-admission-miscounted:
  kinds: [BatchJob]
  when: ["metadata.annotations[kueue.x-k8s.io/job-min-parallelism]", kueue]
  fixed: [0.8.2]
  harm: charges a partly admitted Job for all its pods, and does not restore its parallelism after an eviction
  remedy: remove it
  source: https://github.com/kubernetes-sigs/kueue/pull/3206
  example: |2
      # base: batch-job
      metadata:
        labels: {kueue.x-k8s.io/queue-name: team}
    -   annotations: {kueue.x-k8s.io/job-min-parallelism: "2"}
      spec: {parallelism: 4}

ray-deadline-keeps-quota:
  kinds: [RayJob]
  when: [spec.activeDeadlineSeconds, kueue]
  fixed: [0.8.2]
  harm: does not see that a RayJob has failed by its deadline, so the job keeps its quota
  remedy: limit the time in the entrypoint
  source: https://github.com/kubernetes-sigs/kueue/pull/3128
  example: |2
      # base: ray-job
      metadata: {labels: {kueue.x-k8s.io/queue-name: team}}
    - spec: {activeDeadlineSeconds: 3600}

ray-hosts-not-counted:
  kinds: [RayJob, RayCluster]
  when: [role.numOfHosts > 1, kueue]
  fixed: [0.8.3]
  harm: counts one pod for each replica, so it admits a job whose hosts exceed the quota
  remedy: use more replicas instead
  source: https://github.com/kubernetes-sigs/kueue/pull/3384
  example: |2
      # base: ray-cluster
      metadata: {labels: {kueue.x-k8s.io/queue-name: team}}
    - spec: {workerGroupSpecs: [{numOfHosts: 2}]}

topology-with-zero-request:
  kinds: [Job]
  when:
    - pod.spec.containers.*.resources.*.* ~ 0
    - no pod.spec.containers.1
    - &topology pod.metadata.annotations[kueue.x-k8s.io/podset-*-topology]
    - kueue
  since: "0.9"
  fixed: [0.10.5, 0.11.4]
  harm: divides by a request of 0 when it places pods in a topology, and crashes
  remedy: remove it
  source: https://github.com/kubernetes-sigs/kueue/pull/4973
  example: |2
      # base: batch-job
      metadata: {labels: {kueue.x-k8s.io/queue-name: team}}
      spec:
        template:
          metadata: {annotations: {kueue.x-k8s.io/podset-required-topology: example.com/rack}}
    -     spec: {containers: [{resources: {limits: {cpu: 1, nvidia.com/gpu: 0}}}]}

topology-ignores-selector:
  kinds: [Job]
  when: [pod.spec.nodeSelector.*, *topology, kueue]
  since: "0.9"
  fixed: [0.10.5, 0.11.4]
  harm: ignores a nodeSelector when it places pods in a topology, so they can be tied to nodes that they do not select
  remedy: select the nodes in the flavor
  source: https://github.com/kubernetes-sigs/kueue/pull/4989
  example: |2
      # base: batch-job
      metadata: {labels: {kueue.x-k8s.io/queue-name: team}}
      spec:
        template:
          metadata: {annotations: {kueue.x-k8s.io/podset-required-topology: example.com/rack}}
    -     spec: {nodeSelector: {pool: a100}}

topology-with-empty-role:
  kinds: [Job]
  when: [replicas ~ 0, *topology, kueue]
  since: "0.9"
  fixed: [0.12.7, 0.13.3]
  harm: crashes when it places a role of no pods in a topology
  remedy: remove the role
  source: https://github.com/kubernetes-sigs/kueue/pull/6501
  example: |2
      # base: ray-cluster
      metadata: {labels: {kueue.x-k8s.io/queue-name: team}}
      spec:
        workerGroupSpecs:
          - template: {metadata: {annotations: {kueue.x-k8s.io/podset-required-topology: example.com/rack}}}
    -       replicas: 0

topology-ignores-affinity:
  kinds: [Job]
  when: [pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution, *topology, kueue]
  since: "0.9"
  fixed: [0.13.10, 0.14.5]
  harm: ignores node affinity when it places pods in a topology, so they can be tied to nodes that they do not select
  remedy: select the nodes in the flavor
  source: https://github.com/kubernetes-sigs/kueue/pull/7899
  example: |2
      # base: batch-job
      metadata: {labels: {kueue.x-k8s.io/queue-name: team}}
      spec:
        template:
          metadata: {annotations: {kueue.x-k8s.io/podset-required-topology: example.com/rack}}
    -     spec:
    -       affinity:
    -         nodeAffinity:
    -           requiredDuringSchedulingIgnoredDuringExecution:
    -             nodeSelectorTerms: [{matchExpressions: [{key: pool, operator: In, values: [a100]}]}]

selected-cluster-rejected:
  kinds: [RayJob]
  when: ["metadata.labels[kueue.x-k8s.io/queue-name]", spec.clusterSelector.*]
  fixed: [0.13.7, 0.14.2]
  harm: rejects a queued RayJob that selects a cluster
  remedy: queue the RayCluster instead
  source: https://github.com/kubernetes-sigs/kueue/pull/7258
  example: |2
      apiVersion: ray.io/v1
      kind: RayJob
      metadata:
        name: tune
    -   labels: {kueue.x-k8s.io/queue-name: team}
      spec: {entrypoint: python tune.py, clusterSelector: {ray.io/cluster: lab}}

provisioning-without-job-name:
  kinds: [BatchJob]
  when:
    - pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.** ~ batch.kubernetes.io/job-name
    - &provisioning check.spec.controllerName ~ kueue.x-k8s.io/provisioning-request
  fixed: [0.13.10, 0.14.5]
  harm: drops the job-name label from a ProvisioningRequest, so the autoscaler finds no nodes that meet this affinity
  remedy: select a label of your own
  source: https://github.com/kubernetes-sigs/kueue/pull/7613
  example: |2
      apiVersion: kueue.x-k8s.io/v1beta1
      kind: AdmissionCheck
      metadata: {name: capacity}
      spec: {controllerName: kueue.x-k8s.io/provisioning-request}
      ---
      # base: cluster-queue
      apiVersion: kueue.x-k8s.io/v1beta1
      spec: {admissionChecks: [capacity]}
      ---
      # base: local-queue
      apiVersion: kueue.x-k8s.io/v1beta1
      ---
      # base: batch-job
      metadata: {namespace: ml, labels: {kueue.x-k8s.io/queue-name: team}}
      spec:
        template:
          metadata: {labels: {app: bert}}
          spec:
            affinity:
              podAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                  - topologyKey: topology.kubernetes.io/zone
    -               labelSelector: {matchExpressions: [{key: batch.kubernetes.io/job-name, operator: In, values: [bert]}]}
    +               labelSelector: {matchLabels: {app: bert}}

trainjob-nodes-not-counted:
  kinds: [TrainJob]
  when: [spec.trainer.numNodes > 1, kueue]
  since: "0.14"
  fixed: [0.14.6, 0.15.1]
  harm: does not count a TrainJob's numNodes, so it admits a job whose nodes exceed the quota
  remedy: use a JobSet
  source: https://github.com/kubernetes-sigs/kueue/pull/8135
  example: |2
      # base: train-job
      metadata: {labels: {kueue.x-k8s.io/queue-name: team}}
    - spec: {trainer: {numNodes: 4}}

surge-never-admitted:
  kinds: [LeaderWorkerSet]
  when: ["spec.rolloutStrategy.rollingUpdateConfiguration.maxSurge !~ 0%?", kueue]
  since: "0.11"
  fixed: [0.15.4, 0.16.1]
  harm: makes no Workload for the extra groups of a rolling update, so the update can get stuck
  remedy: set it to 0
  source: https://github.com/kubernetes-sigs/kueue/pull/8887
  example: |2
      # base: leader-worker-set
      metadata: {labels: {kueue.x-k8s.io/queue-name: team}}
    - spec: {rolloutStrategy: {rollingUpdateConfiguration: {maxSurge: 1}}}

queue-label-on-pods:
  kinds: [LeaderWorkerSet]
  when: ["pod.metadata.labels[kueue.x-k8s.io/queue-name]", "metadata.labels[kueue.x-k8s.io/queue-name]"]
  since: "0.11"
  fixed: [0.16.8, 0.17.3]
  harm: takes a pod that has the queue label for one that it has set up, so the pods join no Workload and stay gated
  remedy: label only the LeaderWorkerSet
  source: https://github.com/kubernetes-sigs/kueue/issues/10965
  example: |2
      # base: leader-worker-set
      metadata: {labels: {kueue.x-k8s.io/queue-name: team}}
    - spec: {leaderWorkerTemplate: {workerTemplate: {metadata: {labels: {kueue.x-k8s.io/queue-name: team}}}}}

preference-reversed:
  kinds: [ClusterQueue]
  when: [spec.flavorFungibility.preference]
  since: "0.15"
  fixed: [0.16.2]
  harm: swaps the two preferences, so it preempts where it should borrow, and the reverse
  remedy: write the other one until you upgrade
  source: https://github.com/kubernetes-sigs/kueue/pull/9486
  example: |2
      # base: cluster-queue
      spec:
        flavorFungibility:
          whenCanBorrow: TryNextFlavor
          whenCanPreempt: TryNextFlavor
    -     preference: BorrowingOverPreemption

grouped-role-without-requests:
  kinds: [Job]
  when:
    - pod.metadata.annotations[kueue.x-k8s.io/podset-group-name]
    - no pod.spec.*ontainers.*.resources.*.*
    - no spec.trainer.resourcesPerNode
    - kueue
  since: "0.14"
  fixed: [0.18.5, 0.19.1]
  harm: finds no flavor for a grouped role that requests nothing, so the job is never admitted
  remedy: give its container a request
  source: https://github.com/kubernetes-sigs/kueue/pull/12562
  example: |2
      # base: leader-worker-set
      metadata: {labels: {kueue.x-k8s.io/queue-name: team}}
      spec:
        leaderWorkerTemplate:
          workerTemplate:
            metadata: &group
              annotations: {kueue.x-k8s.io/podset-group-name: all, kueue.x-k8s.io/podset-required-topology: rack}
            spec: {containers: [{resources: {limits: {cpu: 1}}}]}
          leaderTemplate:
            metadata: *group
    -       spec: {containers: [{name: main, image: "train:1.0"}]}
    +       spec: {containers: [{name: main, image: "train:1.0", resources: {limits: {cpu: 1}}}]}

provisioning-with-empty-role:
  kinds: [Job]
  when: [replicas ~ 0, "pod.spec.containers.*.resources.limits[*/?pu] !~ 0", *provisioning]
  since: "0.7"
  fixed: [0.18.5, 0.19.1]
  harm: puts a role of no pods into a ProvisioningRequest, which is then invalid, so the job is never admitted
  remedy: remove the role
  source: https://github.com/kubernetes-sigs/kueue/pull/13975
  example: |2
      apiVersion: kueue.x-k8s.io/v1beta1
      kind: AdmissionCheck
      metadata: {name: capacity}
      spec: {controllerName: kueue.x-k8s.io/provisioning-request}
      ---
      # base: cluster-queue
      apiVersion: kueue.x-k8s.io/v1beta1
      spec: {admissionChecksStrategy: {admissionChecks: [{name: capacity}]}}
      ---
      # base: local-queue
      apiVersion: kueue.x-k8s.io/v1beta1
      ---
      # base: ray-cluster
      metadata: {namespace: ml, labels: {kueue.x-k8s.io/queue-name: team}}
    - spec: {workerGroupSpecs: [{replicas: 0}]}
