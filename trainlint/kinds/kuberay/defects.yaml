# Known defects of releases. trainlint/kinds/defects.py explains the keys.
limits-without-requests:
  kinds: [RayJob, RayCluster]
  when: [pod.spec.containers.*.resources.limits, beside.limits.*, no beside.requests.*]
  fixed: [1.1.1]
  harm: crashes on a container that has limits and no requests
  remedy: write the requests too
  source: https://github.com/ray-project/kuberay/pull/2077
  example: |2
      # base: ray-cluster at spec.workerGroupSpecs[0].template.spec.containers[0]
    - resources: {limits: {nvidia.com/gpu: 1}}
    + resources: {limits: {nvidia.com/gpu: 1}, requests: {nvidia.com/gpu: 1}}

several-hosts-never-ready:
  kinds: [RayJob]
  when: [role.numOfHosts > 1, role.replicas > 0 or role.minReplicas > 0]
  since: "1.3"
  fixed: [1.4.0]
  harm: expects one pod for each replica, so a cluster with several hosts in one is never ready and gets no job
  remedy: submit the job to a RayCluster yourself
  source: https://github.com/ray-project/kuberay/pull/3353
  example: |2
      # base: ray-job at spec.rayClusterSpec
      workerGroupSpecs:
        - groupName: tpu
          replicas: 1
    -     numOfHosts: 2
          rayStartParams: {}
          template: {spec: {containers: [{name: ray, image: "train:1.0"}]}}

metadata-without-cluster:
  kinds: [RayJob]
  when:
    - spec.metadata
    - spec.metadata.*
    - no spec.rayClusterSpec
    - no spec.submissionMode !~ K8sJobMode
    - no spec.submitterPodTemplate.spec.containers.0.command
  fixed: [1.5.0]
  harm: panics on a RayJob that has metadata and selects a cluster, so the job is never submitted
  remedy: remove it
  source: https://github.com/ray-project/kuberay/pull/4102
  example: |2
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: {name: tune}
      spec:
        entrypoint: python tune.py
        clusterSelector: {ray.io/cluster: lab}
    -   metadata: {team: vision}

metadata-without-version:
  kinds: [RayJob]
  when:
    - spec.metadata
    - spec.metadata.*
    - spec.rayClusterSpec
    - no spec.rayClusterSpec.rayVersion ~ v?[0-9].*
    - no spec.submissionMode !~ K8sJobMode|SidecarMode
    - no spec.submitterPodTemplate.spec.containers.0.command
  fixed: [1.7.0]
  harm: needs a rayVersion to pass on a job's metadata, so the job is never submitted
  remedy: set rayClusterSpec.rayVersion
  source: https://github.com/ray-project/kuberay/pull/4616
  example: |2
      # base: ray-job
      spec:
        metadata: {team: vision}
    +   rayClusterSpec: {rayVersion: 2.46.0}

probes-keep-usual-ports:
  kinds: [RayJob, RayCluster]
  when:
    - role.rayStartParams.dashboard-agent-listen-port !~ 52365 or role.rayStartParams.dashboard-port !~ 8265
    - role.rayStartParams.dashboard-agent-listen-port !~ 52365 or no role.groupName
    - no pod.spec.containers.0.readinessProbe or no pod.spec.containers.0.livenessProbe
  fixed: [1.6.0]
  harm: probes Ray's usual ports whatever is set here, so the pod fails its probes
  remedy: write both probes yourself
  source: https://github.com/ray-project/kuberay/pull/4041
  example: |2
      # base: ray-cluster at spec.headGroupSpec
    - rayStartParams: {dashboard-agent-listen-port: "52400"}
    + rayStartParams: {dashboard-agent-listen-port: "52365"}

gang-outlives-job:
  kinds: [RayJob]
  when:
    - &volcano metadata.labels[volcano.sh/queue-name] or metadata.labels[ray.io/scheduler-name] ~ volcano
    - spec.rayClusterSpec
    - no spec.deletionStrategy.** ~ DeleteSelf
  since: "1.5"
  fixed: [1.6.0]
  harm: keeps the PodGroup of a finished RayJob, which goes on holding its share of the Volcano queue
  remedy: delete each RayJob that has finished
  source: https://github.com/ray-project/kuberay/pull/4476
  example: |2
      # base: ray-job
    - metadata: {labels: {volcano.sh/queue-name: team}}

gang-needs-own-cluster:
  kinds: [RayJob]
  when: [spec.clusterSelector, no spec.rayClusterSpec, *volcano]
  since: "1.5"
  harm: does not start a RayJob that selects a cluster, if it schedules with Volcano
  remedy: give the job a rayClusterSpec
  source: ray-project/kuberay ray-operator/controllers/ray/batchscheduler/volcano/volcano_scheduler.go@v1.7.0
  example: |2
      apiVersion: ray.io/v1
      kind: RayJob
      metadata:
        name: tune
    -   labels: {volcano.sh/queue-name: team}
      spec: {entrypoint: python tune.py, clusterSelector: {ray.io/cluster: lab}}

submitter-under-kai:
  kinds: [RayJob]
  when:
    - metadata.labels[kai.scheduler/queue]
    - no spec.submissionMode !~ K8sJobMode
    - no spec.rayClusterSpec.headGroupSpec.template.spec.schedulerName
  since: "1.6"
  harm: does not start a RayJob in K8sJobMode, if it schedules with KAI
  remedy: set submissionMode to HTTPMode or SidecarMode
  seen: 1.7.0
  source: https://github.com/ray-project/kuberay/pull/4418
  example: |2
      # base: ray-job
      metadata: {labels: {kai.scheduler/queue: team}}
    + spec: {submissionMode: HTTPMode}

restarted-worker-never-idle:
  kinds: [RayJob, RayCluster]
  when:
    - pod.spec
    - role.groupName
    - spec.autoscalerOptions.version ~ v1 or spec.rayClusterSpec.autoscalerOptions.version ~ v1
    - spec.enableInTreeAutoscaling ~ true or spec.rayClusterSpec.enableInTreeAutoscaling ~ true
    - pod.spec.containers.*.resources.limits[*/?pu] !~ 0
    - no pod.spec.restartPolicy ~ Never
  since: "1.4"
  harm: lets the workers of autoscaler v1 restart, and one that has restarted keeps its accelerators when it is idle
  remedy: set restartPolicy to Never
  source: https://github.com/ray-project/ray/pull/64855
  example: |2
      # base: ray-cluster
      spec:
        enableInTreeAutoscaling: true
        autoscalerOptions: {version: v1}
        workerGroupSpecs:
          - template:
              spec:
    +           restartPolicy: Never
                containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]

cpu-request-not-read:
  kinds: [RayJob, RayCluster]
  when: [pod.spec.containers.0.resources.requests.cpu, no pod.spec.containers.0.resources.limits.cpu, no role.rayStartParams.num-cpus]
  fixed: [1.3.0]
  harm: tells Ray only of a CPU limit, so Ray takes all the CPUs of the node for this pod's
  remedy: set num-cpus among the rayStartParams
  is_advice: true
  source: https://github.com/ray-project/kuberay/pull/2365
  example: |2
      # base: ray-cluster at spec.headGroupSpec.template.spec.containers[0]
    - resources: {requests: {cpu: 2}}
    + resources: {requests: {cpu: 2}, limits: {cpu: 2}}

retry-deletes-selected-cluster:
  kinds: [RayJob]
  when: [spec.backoffLimit > 0, spec.clusterSelector.*]
  since: "1.2"
  fixed: [1.6.0]
  harm: deletes the job's cluster before a retry, even one that the job only selects and others use
  remedy: remove it
  source: https://github.com/ray-project/kuberay/issues/4516
  example: |2
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: {name: tune}
      spec:
        entrypoint: python tune.py
        clusterSelector: {ray.io/cluster: lab}
    -   backoffLimit: 2
