# What each rule says of its bad example.
results:
  rejected: [borrowing-without-reclaim, broken-task-dependency, chief-and-master, class-field-set-by-hand,
    clean-pod-policy-in-volcano, conflicting-pod-fields, dependency-listed-later, device-limit-differs,
    device-without-limit, duplicate-lifecycle-policy, duplicate-pod-entry, elastic-without-worker,
    empty-queue-annotation, empty-unknown-field, gang-exceeds-pods, incomplete-pod-group, indivisible-resource,
    invalid-built-in, invalid-job-name, invalid-job-volume, invalid-jobset-setting, invalid-kueue-annotation,
    invalid-kueue-label, invalid-kueue-quota, invalid-kueue-value, invalid-lifecycle-policy, invalid-lws-rollout,
    invalid-lws-size, invalid-metadata, invalid-patch-manager, invalid-pod-set-group, invalid-queue-hierarchy,
    invalid-queue-name, invalid-queue-share, invalid-resource-group, invalid-resource-name, invalid-task-name,
    invalid-task-topology, invalid-value, invalid-volcano-cron, jobset-needs-feature-gate, misplaced-clean-pod-policy,
    missing-field, missing-image, missing-initializer-job, missing-main-container, missing-pod-field, missing-role,
    missing-step-container, misspelt-parent-queue, misspelt-volcano-queue, mount-without-volume,
    mpijob-of-other-operator, negative-volcano-count, no-containers, nproc-set-twice, patch-sets-env,
    pod-too-new-for-volcano, queue-exceeds-parent, queue-takes-no-jobs, replicas-as-node-count, replicas-left-out,
    request-above-limit, reserved-trainer-variable, slice-exceeds-pods, task-minimum-exceeds-replicas,
    task-partition-mismatch, too-many-leaders, topology-without-node-labels, torchtune-refused, unknown-field,
    unknown-managed-by, unknown-patch-target, unknown-replicated-job, unknown-runtime, unknown-volcano-plugin,
    unserved-api, volcano-name-too-long, wrong-type, zero-replicas]
  no pods: [claim-not-admitted, controller-name-taken, incomplete-trainjob-pod, invalid-elastic-metric,
    invalid-jobset-name, invalid-patch-metadata, invalid-plugin-port, invalid-pod-value, invalid-ray-service,
    invalid-replicated-job, job-exceeds-quota, job-left-to-other-controller, job-policy-exceeds-nodes, job-runs-nothing,
    limit-range-rejects-pod, lws-pod-cannot-end, missing-cluster-queue, missing-replicated-jobs, mount-path-taken,
    namespace-not-admitted, no-usable-flavor, pod-security-rejects-pod, queue-on-hold, queue-selects-no-namespace,
    quota-needs-amount, ray-needs-feature-gate, resource-not-covered, suspended-without-queue, task-without-pods,
    too-many-pod-sets, unknown-clean-pod-policy, unknown-kueue-reference, unknown-local-queue, unknown-restart-policy]
  pending: [affinity-misses-pods, broken-gang-annotation, contradictory-placement, depends-on-deadlock,
    gang-exceeds-queue, gang-policy-with-order, launcher-waits-in-gang, misspelt-reference, pod-group-exceeds-queue,
    wrong-pod-group-size]
  running: [job-never-completes, jobset-never-completes, mpi-runtime-never-completes, role-restarts-always,
    sidecar-blocks-success, task-restarts-always]
  stopped: [job-name-too-long, port-breaks-service, tuning-without-deadline, unknown-role]
  failed: [min-success-exceeds-pods, run-limit-too-low, volcano-name-breaks-service]
others:
  trainjob-without-nodes: {bad: {result: completed, pods: 0}}
  pods-outlive-job: {bad: {result: completed, pods_left: 2}}
  second-sync-refused: {bad: {second_apply: rejected}, good: {second_apply: accepted}}
  backoff-without-retries: {fate: {crashes: 1}, bad: {result: failed, crashes: 1}}
  backoff-spent-at-once: {fate: {crashes: 1}, bad: {result: failed, crashes: 1}}
  failure-strands-pods:  # the workers wait for their master
    {fate: {crashes: 1, crashing: -master-}, bad fate: {serving: -worker-}, bad: {result: running, crashes: 1}}
  ineffective-lifecycle-policy: {fate: {crashes: 1, crashing: -worker-0}, bad: {result: failed, crashes: 1}}
  launcher-never-replaced:
    {fate: {crashes: 1, crashing: -launcher, exit_code: 137}, bad: {result: running}, good: {result: failed}}
  job-exceeds-resource-quota: {bad: {result: running, pods: 1}, bad fate: {serving: .}, good: {pods: 2}}
  unknown-ray-cluster: {fate: {serving: -head|-worker-}, bad: {result: running}}
  second-apply-rejected: {bad: {second_apply: rejected}, good: {second_apply: accepted}}
  unknown-workload-priority: {bad: {result: no pods}}
  policy-punishes-success: {bad: {result: failed}}
  unbounded-restarts: {fate: {crashes: 5}, bad: {result: completed, crashes: 5}, good: {result: failed}}
  uncounted-retries: {fate: {crashes: 5, exit_code: 137}, bad: {result: completed, crashes: 5}, good: {result: failed}}
  misleading-max-retry: {fate: {crashes: 2}, bad: {result: completed, crashes: 2}, good: {result: failed}}
  low-minimum-hides-failure:
    {fate: {crashes: 1, crashing: -worker-0}, bad: {result: completed, crashes: 1}, good: {result: failed}}
  failure-policy-never-fires: {fate: {crashes: 5}, bad: {result: completed, crashes: 5}, good: {result: failed}}
  exclusive-placement-deadlock: {bad: {result: pending}, bad fate: {serving: .}}  # the first rank waits for the other
  ineffective-failure-rule: {fate: {crashes: 1}, bad: {result: failed, crashes: 1}}
# An example in place of the rule's own, which needs another release or shows less.
instead:
  broken-rendezvous-setting: |2
      # base: pytorch-job
      spec:
    -   elasticPolicy: {rdzvBackend: c10d, standalone: true}
    +   elasticPolicy: {rdzvBackend: c10d}
        pytorchReplicaSpecs: {Worker: {replicas: 1}}
  gang-sized-by-runtime: |2
      # base: runtime
      spec:
    +   mlPolicy: {numNodes: 1}
        podGroupPolicy: {volcano: {}}
        template:
          spec:
            replicatedJobs:
              - template:
                  spec: {template: {spec: {schedulerName: volcano, containers: [{resources: {requests: {cpu: 8}}}]}}}
      ---
      # base: train-job
      spec: {runtimeRef: {name: custom}, trainer: {resourcesPerNode: {requests: {cpu: 4}}}}
  incomplete-trainjob-pod: |2
      # base: train-job
      spec:
        runtimePatches:
          - manager: example.com/team
            trainingRuntimeSpec:
              template:
                spec:
                  replicatedJobs:
                    - name: node
                      template:
                        spec:
                          template:
                            spec:
    +                         volumes: [{name: data, emptyDir: {}}]
                              containers: [{name: node, volumeMounts: [{name: data, mountPath: /data}]}]
  kind-not-queued: |2
    - apiVersion: kubeflow.org/v1
    - kind: MPIJob
    + # base: batch-job
      metadata: {name: bert, labels: {kueue.x-k8s.io/queue-name: team}}
    - spec: {mpiReplicaSpecs: {Launcher: {template: {spec: {containers: [{name: mpi, image: "train:1.0"}]}}}}}
  patch-sets-env: |2
      # base: train-job
      spec:
        runtimePatches:
          - manager: example.com/team
            trainingRuntimeSpec:
              template:
                spec:
                  replicatedJobs:
                    - name: node
    -                 template: {spec: {template: {spec: {containers: [{name: node, env: [{name: A, value: b}]}]}}}}
    +   trainer: {env: [{name: A, value: b}]}
  plugin-variable-unexpanded: |2
      # base: volcano-job
      spec:
        plugins: {env: []}
    -   tasks: [{template: {spec: {containers: [{env: [{name: SHARD, value: $(VC_TASK_INDEX)}]}]}}}]
    +   tasks: [{template: {spec: {containers: [{args: [--shard=$(VC_TASK_INDEX)]}]}}}]
  unknown-clean-pod-policy: |2
      # base: mpi-job
    - spec: {runPolicy: {cleanPodPolicy: running}}
    + spec: {runPolicy: {cleanPodPolicy: Running}}
  unknown-host-list: |2
      # base: volcano-job
      spec:
        plugins: {svc: []}
    -   tasks: [{template: {spec: {containers: [{args: [--hosts=$(VC_WORKERS_HOSTS)]}]}}}]
    +   tasks: [{template: {spec: {containers: [{args: [--hosts=$(VC_WORKER_HOSTS)]}]}}}]
  unknown-patch-target: |2
      # base: train-job
      spec:
        runtimePatches:
          - manager: example.com/team
            trainingRuntimeSpec:
              template:
                spec:
                  replicatedJobs:
    -               - name: worker
    +               - name: node
                      template: {spec: {template: {spec: {nodeSelector: {pool: a100}}}}}
# More documents that an example needs.
beside:
  affinity-misses-pods: &rack |
    apiVersion: v1
    kind: Node
    metadata: {name: racked, labels: {rack: a, pool: h100}}
    status: {allocatable: {cpu: "8", memory: 8Gi, pods: "100"}, conditions: [{type: Ready, status: "True"}]}
  contradictory-placement: *rack
  misplaced-jobset-annotation: *rack
  exclusive-placement-deadlock: &racks |
    {apiVersion: v1, kind: Node, metadata: {name: r2, labels: {example.com/rack: r2}}, status: {capacity: {pods: "9"}}}
    ---
    {apiVersion: v1, kind: Node, metadata: {name: r3, labels: {example.com/rack: r3}}, status: {capacity: {pods: "9"}}}
  misplaced-lws-annotation: *racks
  missing-cluster-queue: |
    # base: batch-job
    metadata: {namespace: ml, labels: {kueue.x-k8s.io/queue-name: team}}
  quota-counts-no-gpus: |
    # base: batch-job
    spec: {template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 16}}}]}}}
  unknown-workload-priority: |  # or the class that the job names gets a placeholder
    {apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: other}, value: 1}
  mpi-node-labelled-trainer: |
    # base: train-job
    spec: {runtimeRef: {name: custom}, trainer: {command: [mpirun, train]}}
  partial-gang: &two-gpus |
    {apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: small},
     spec: {capability: {nvidia.com/gpu: 2}}}
  task-minimums-ignored: *two-gpus
  pod-group-exceeds-queue: |
    # base: batch-job
    spec:
      parallelism: 2
      template: {metadata: {annotations: {scheduling.k8s.io/group-name: bert}}, spec: {schedulerName: volcano}}
  queue-resource-ignored: |
    # base: volcano-job
    spec:
      queue: research
      tasks: [{replicas: 1, template: {spec: {containers: [{resources: {requests: {memory: 2Gi}}}]}}}]
# Values that both examples get, by their path in the list of documents.
edits:
  failure-policy-never-fires: &alone {/0/spec/tasks/0/replicas: 1}
  policy-punishes-success: *alone
  gang-policy-with-order:
    /0/spec/podGroupPolicy: {volcano: {}}
    /0/spec/template/spec/replicatedJobs/0/template/metadata: {}
    /0/spec/template/spec/replicatedJobs/0/template/spec/template/spec/schedulerName: volcano
    /0/spec/template/spec/replicatedJobs/1/template/spec/template/spec/schedulerName: volcano
  ineffective-failure-rule: {/0/spec/replicatedJobs/0/template/spec/backoffLimit: 0}
  lws-leader-never-ready:
    /0/spec/leaderWorkerTemplate/leaderTemplate/metadata: {annotations: {example.com/ready-with: "4"}}
  gang-policy-leaves-out-gpus:
    /0/spec/template/spec/replicatedJobs/0/template/spec/template/spec/schedulerName: volcano
  partial-gang: &in-small-queue
    /0/spec/queue: small
    /0/spec/tasks/0/template/spec/containers/0/resources: {limits: {nvidia.com/gpu: 1}}
    /0/spec/tasks/1/template/spec/containers/0/resources: {limits: {nvidia.com/gpu: 1}}
  task-minimums-ignored: *in-small-queue
  queue-on-cron-job: {/0/spec/concurrencyPolicy: Forbid}
  runtime-ttl-reruns: {/0/spec/template/spec/replicatedJobs/0/template/spec/backoffLimit: 0}
  success-policy-ignored: {/0/spec/runPolicy: {cleanPodPolicy: Running}}
  too-many-pod-sets:  # ten more, for the limit of Kueue 0.19
    /0/spec/replicatedJobs/0:
      {name: j, template: &job {spec: {template: {spec: {containers: [{name: main, image: "train:1.0"}]}}}}}
    /0/spec/replicatedJobs/1: {name: k, template: *job}
    /0/spec/replicatedJobs/2: {name: l, template: *job}
    /0/spec/replicatedJobs/3: {name: m, template: *job}
    /0/spec/replicatedJobs/4: {name: o, template: *job}
    /0/spec/replicatedJobs/5: {name: p, template: *job}
    /0/spec/replicatedJobs/6: {name: q, template: *job}
    /0/spec/replicatedJobs/7: {name: r, template: *job}
    /0/spec/replicatedJobs/8: {name: s, template: *job}
    /0/spec/replicatedJobs/9: {name: t, template: *job}
  unknown-pod-group: {/1/spec/restartPolicy: Never}
# A text of the example and its replacement, which spares a wait.
shortened:
  child-job-expires: ["Finished: 60", "Finished: 0"]
  queue-on-cron-job: ["@daily", "@every 5s"]
  queue-resource-ignored: [512Gi, 1Gi]
  runtime-ttl-reruns: ["Finished: 600", "Finished: 1"]
with a job: [gang-policy-with-order, mpi-runtime-never-completes, queue-selects-no-namespace, unknown-kueue-reference]
releases:
  replicas-left-out: training-operator=1.8
  tuning-without-deadline: training-operator=1.8
  mxjob-without-server: &gangs [volcano=1.15, training-operator=1.8, jobset=0.12, trainer=2.2]
  gang-leaves-out-gpus: *gangs
  gang-policy-leaves-out-gpus: *gangs
  gang-sized-by-runtime: *gangs
  run-limit-deletes-logs: *gangs
  mpijob-of-other-operator: [mpi-operator=0.8]
  broken-gang-annotation: volcano=1.15
  invalid-lifecycle-policy: volcano=1.6
  negative-volcano-count: volcano=1.6
  unknown-volcano-plugin: volcano=1.6
  ineffective-lifecycle-policy: volcano=1.6
  invalid-queue-name: volcano=1.6
  launcher-waits-in-gang: volcano=1.15
  empty-queue-annotation: volcano=1.15
  gang-policy-with-order: volcano=1.15
  gang-policy-without-scheduler: volcano=1.15
# The good example needs a topology, a storage provisioner, a DRA driver, or to reach its deadline.
only bad: [claim-not-admitted, invalid-kueue-annotation, invalid-pod-set-group, missing-initializer-job,
  slice-exceeds-pods, torchtune-refused, tuning-without-deadline]
# The harm is in the program or in a later event, so only the good example runs here.
only good: [autoscaler-under-kueue, broken-rendezvous-setting, dependency-not-awaited, evaluator-deleted-early,
  host-network-breaks-dns, invalid-elastic-bounds, invalid-nproc-per-node, job-completes-early, mxjob-without-server,
  paddle-not-elastic, pods-outside-elastic-bounds, queue-annotation-ignored, retries-delay-restart,
  success-policy-ignored, task-outside-plugin, two-clean-pod-policies]
# Why the test cluster does not show the harm of the other rules about a controller.
not seen:
  It needs a release that the examples do not run on: [dependency-never-ready, duplicate-patch-target,
    elastic-policy-ignored, false-switch-drifts, hook-deleted-unseen, invalid-num-proc-per-node,
    kueue-trainer-mismatch, launcher-account-replaced, mixed-volcano-versions, ray-head-service-not-found,
    ttl-blocks-suspension]
  It needs a controller with other flags, configuration or rights than those that all scenarios share: [
    depends-on-stalls-controller, gang-plugin-missing, job-held-without-queue, job-outside-kueue, job-outside-operator,
    missing-katib-config, missing-scheduler-plugin, operator-forms-no-gang, trial-kind-not-enabled,
    gang-vetoes-preemption, unknown-operator-flag]
  It needs scheduler-plugins, a cluster autoscaler, a metrics server or a cloud's nodes: [autoscaler-under-kueue,
    broken-coscheduling-group, inactive-admission-check, misplaced-provisioning-parameter, several-provisioned-roles,
    unknown-flavor-label]
  It needs Kubeflow's profile controller: [namespace-synced-late]
  It needs KAI Scheduler: [depends-on-under-kai]
  It needs Ray itself: [invalid-ray-start-param, missing-ray-cpus, missing-redis-address, ray-entrypoint-fits-no-node,
    ray-entrypoint-loses-quotes, ray-job-without-cpus, ray-logs-miss-volume, ray-node-too-small, ray-versions-differ,
    ray-submitter-empties-variable, wrong-ray-address]
  It is in the program that the pod runs: [count-searched-as-double, host-list-lacks-slots, metrics-written-elsewhere,
    objective-reversed, stale-peer-count, task-variable-misread, task-without-sshd, trainjob-without-torchrun,
    unknown-storage-scheme]
  It needs a real kubelet's probes, restarts, tokens or resolver: [dependency-not-awaited, host-network-breaks-dns,
    launcher-without-token, training-restarts-forever]
  It is a matter of chance, which one run does not show: [distribution-ignored, flavors-contradict,
    jobs-compete-for-quota]
  The field is ignored, so both examples run alike: [paddle-not-elastic, scheduling-policy-ignored,
    two-clean-pod-policies]
  It needs a chart, and only plain manifests are delivered: [job-differs-each-render, operator-crds-too-large]
  It needs Volcano's own namespace, and each scenario gets a new one: [job-skips-volcano-webhook]
