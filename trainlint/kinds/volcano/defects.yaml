# Known defects of releases. trainlint/kinds/defects.py explains the keys.
ssh-key-only-for-root:
  kinds: [VolcanoJob]
  when:
    - spec.plugins.ssh.* ~ --?ssh-key-file-path=(?!/root/).*
    - pod.spec.securityContext.runAsUser > 0 or pod.spec.containers.*.securityContext.runAsUser > 0
    - no pod.spec.securityContext.fsGroup
  fixed: [1.6.0]
  harm: mounts the ssh keys so that only root can read them, so another user cannot log in
  remedy: give the pods an fsGroup
  source: https://github.com/volcano-sh/volcano/commit/10f268c64
  example: |2
      # base: volcano-job
      spec:
        plugins: {svc: [], ssh: [--ssh-key-file-path=/home/ml/.ssh]}
    -   tasks: [{template: {spec: {securityContext: {runAsUser: 1000}}}}]
    +   tasks: [{template: {spec: {securityContext: {runAsUser: 1000, fsGroup: 1000}}}}]

task-topology-with-hyphen:
  kinds: [VolcanoJob]
  when: ["metadata.annotations[volcano.sh/task-topology-*] ~ .*-.*"]
  fixed: [1.9.0]
  harm: does not find a task with a hyphen in its name, and ignores the job's task topology
  remedy: rename the task
  source: https://github.com/volcano-sh/volcano/commit/42b037118
  example: |2
      # base: volcano-job
    - metadata: {annotations: {volcano.sh/task-topology-anti-affinity: gpu-worker}}
    - spec: {tasks: [{name: gpu-worker}]}
    + metadata: {annotations: {volcano.sh/task-topology-anti-affinity: worker}}

task-topology-ignored:
  kinds: [VolcanoJob]
  when: ["metadata.annotations[volcano.sh/task-topology-*]"]
  since: "1.9"
  fixed: [1.10.0]
  harm: finds none of the tasks that a task topology names, and ignores it
  remedy: use pod affinity
  source: https://github.com/volcano-sh/volcano/commit/0a179042f
  example: |2
      # base: volcano-job
    - metadata: {annotations: {volcano.sh/task-topology-anti-affinity: worker}}

restart-counts-as-eviction:
  kinds: [VolcanoJob]
  when:
    - spec.policies.*.action ~ RestartTask or spec.tasks.*.policies.*.action ~ RestartTask
    - beside.event ~ PodEvicted|\* or beside.events.* ~ PodEvicted|\*
    - no beside.timeout
  since: "1.11"
  fixed: [1.14.0]
  harm: takes the pods that RestartTask deletes for evicted ones, so one restart can set off more and use up maxRetry
  remedy: use RestartJob
  source: https://github.com/volcano-sh/volcano/pull/4815
  example: |2
      # base: volcano-job
    - spec: {policies: [{event: PodEvicted, action: RestartTask}]}
    + spec: {policies: [{event: PodEvicted, action: RestartJob}]}

partitions-without-gang:
  kinds: [VolcanoJob]
  when: [role.partitionPolicy, no role.partitionPolicy.minPartitions > 0, no role.minAvailable, no spec.minAvailable]
  since: "1.14"
  fixed: [1.14.3, 1.15.1]
  harm: gives a task with partitions and no minPartitions a minimum of 0, so its pods start without a gang
  remedy: set minPartitions
  source: https://github.com/volcano-sh/volcano/commit/e7cc35b31
  example: |2
      # base: volcano-job at spec.tasks[0]
    - partitionPolicy: {totalPartitions: 2, partitionSize: 2}
    + partitionPolicy: {totalPartitions: 2, partitionSize: 2, minPartitions: 2}

pod-resources-not-counted:
  kinds: [VolcanoJob]
  when: [pod.spec.resources.*.*, no pod.spec.containers.*.resources.*.cpu, no pod.spec.containers.*.resources.*.memory]
  since: "1.12"
  fixed: [1.15.0]
  harm: does not read the resources of a whole pod, so it can bind the pod to a node that has no room for it
  remedy: write them on the containers
  source: https://github.com/volcano-sh/volcano/commit/2cf0ed60b
  example: |2
      # base: volcano-job at spec.tasks[0].template.spec
    - resources: {requests: {cpu: 8}}
    + containers: [{resources: {requests: {cpu: 8}}}]
