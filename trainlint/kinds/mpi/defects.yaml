# Known defects of releases. trainlint/kinds/defects.py explains the keys.
gang-without-workers:
  kinds: [MPIJobV2]
  when:
    - spec.runPolicy.schedulingPolicy
    - no spec.runPolicy.schedulingPolicy.minResources
    - no spec.mpiReplicaSpecs.Worker
  since: "0.5"
  fixed: [0.7.0]
  harm: crashes when it forms the gang of a job without a Worker role, which stops all MPIJobs
  remedy: set minResources
  source: https://github.com/kubeflow/mpi-operator/pull/669
  example: |2
      # base: mpi-job
      spec:
        runLauncherAsWorker: true
    -   runPolicy: {schedulingPolicy: {minAvailable: 1}}
    +   runPolicy: {schedulingPolicy: {minAvailable: 1, minResources: {cpu: "1"}}}

launcher-named-once-ready:
  kinds: [MPIJobV2]
  when: [spec.mpiReplicaSpecs.Launcher.template.spec.containers.*.readinessProbe, spec.runLauncherAsWorker ~ true]
  since: "0.5"
  fixed: [0.7.0]
  harm: publishes the name of a launcher that is a worker only once it is ready, so mpirun cannot find its own host
  remedy: remove the probe
  source: https://github.com/kubeflow/mpi-operator/pull/703
  example: |2
      # base: mpirun-job
      spec:
        runLauncherAsWorker: true
        mpiReplicaSpecs:
          Worker: {replicas: 2}
    -     Launcher: {template: {spec: {containers: [{readinessProbe: {tcpSocket: {port: 8080}}}]}}}
    +     Launcher: {replicas: 1}

launcher-misses-flavor:
  kinds: [MPIJobV2]
  when:
    - spec.mpiReplicaSpecs.Launcher.template.spec.containers.*.resources.limits[*/gpu] !~ 0
    - no spec.mpiReplicaSpecs.Launcher.template.spec.nodeSelector
    - flavor.spec.nodeLabels.* or flavor.spec.tolerations.*
  fixed: [0.8.0]
  harm: creates the launcher before Kueue admits the job, so it gets neither the nodes nor the tolerations of its flavor
  remedy: give the launcher the flavor's nodeSelector and tolerations
  source: https://github.com/kubeflow/mpi-operator/pull/772
  example: |2
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: ResourceFlavor
      metadata: {name: a100}
      spec: {nodeLabels: {pool: a100}}
      ---
      # base: cluster-queue
      ---
      # base: local-queue
      ---
      # base: mpirun-job
      metadata: {namespace: ml, labels: {kueue.x-k8s.io/queue-name: team}}
      spec:
        mpiReplicaSpecs:
          Worker: {replicas: 2}
          Launcher:
            template:
              spec:
                containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]
    +           nodeSelector: {pool: a100}
