# Recorded by `make record-controllers`. Do not edit.
releases: {kubernetes: '1.34', training-operator: 1.9.4, jobset: 0.12.0, trainer: 2.2.1, kueue: 0.19.2}
records:
- name: flux-without-node-count, bad
  outcome: {result: no pods}
  documents:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: ClusterTrainingRuntime, metadata: {name: custom}, spec: {template: {spec: {replicatedJobs: [{name: node, template: {metadata: {labels: {trainer.kubeflow.org/trainjob-ancestor-step: trainer}}, spec: {template: {spec: {containers: [{name: node, image: 'train:1.0'}]}}}}}]}}, mlPolicy: {numNodes: 2, flux: {}}}}
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: TrainJob, metadata: {name: sft}, spec: {runtimeRef: {name: custom}, trainer: {command: [train]}}}
  rule: known-defect
- name: flux-without-node-count, good
  outcome: {result: completed, pods: 2}
  documents:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: ClusterTrainingRuntime, metadata: {name: custom}, spec: {template: {spec: {replicatedJobs: [{name: node, template: {metadata: {labels: {trainer.kubeflow.org/trainjob-ancestor-step: trainer}}, spec: {template: {spec: {containers: [{name: node, image: 'train:1.0'}]}}}}}]}}, mlPolicy: {numNodes: 2, flux: {}}}}
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: TrainJob, metadata: {name: sft}, spec: {runtimeRef: {name: custom}, trainer: {command: [train], numNodes: 2}}}
- name: failed-leader-blocks-followers, bad
  outcome: {result: stopped, reason: 'admission webhook "vjobset.kb.io" denied the request: JobSet.jobset.x-k8s.io "sft" is invalid: spec.replicatedJobs: Invalid value: [{"name":"node","groupName":"default","template":{"metadata":{},"spec":{"parallelism":2,"completions":2,"template":{"metadata":{},"spec":{"containers":[{"name":"main","i', pods: 2, crashes: 1, second_apply: rejected}
  documents:
  - {apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet, metadata: {name: sft, annotations: {alpha.jobset.sigs.k8s.io/exclusive-topology: kubernetes.io/hostname}}, spec: {replicatedJobs: [{name: node, template: {spec: {parallelism: 2, completions: 2, template: {spec: {containers: [{name: main, image: 'train:1.0'}], restartPolicy: Never}}}}}]}}
  crashes: 1
  rule: known-defect
- name: failed-leader-blocks-followers, good
  outcome: {result: failed, reason: 'admission webhook "vjobset.kb.io" denied the request: JobSet.jobset.x-k8s.io "sft" is invalid: spec.replicatedJobs: Invalid value: [{"name":"node","groupName":"default","template":{"metadata":{},"spec":{"parallelism":2,"completions":2,"backoffLimit":0,"template":{"metadata":{},"spec":{"containers":[', pods: 2, crashes: 1, second_apply: rejected}
  documents:
  - {apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet, metadata: {name: sft, annotations: {alpha.jobset.sigs.k8s.io/exclusive-topology: kubernetes.io/hostname}}, spec: {replicatedJobs: [{name: node, template: {spec: {parallelism: 2, completions: 2, backoffLimit: 0, template: {spec: {containers: [{name: main, image: 'train:1.0'}], restartPolicy: Never}}}}}]}}
  crashes: 1
- name: pods left over from slices
  outcome: {result: pending, pods: 2}
  documents:
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: hosts}, spec: {levels: [{nodeLabel: kubernetes.io/hostname}]}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: a100}, spec: {topologyName: hosts, nodeLabels: {kubernetes.io/os: linux}}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: pool}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [{name: a100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}]}]}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: team, namespace: ml}, spec: {clusterQueue: pool}}
  - {apiVersion: batch/v1, kind: Job, metadata: {name: bert, namespace: ml, labels: {kueue.x-k8s.io/queue-name: team}}, spec: {completionMode: Indexed, parallelism: 3, completions: 3, template: {metadata: {annotations: {kueue.x-k8s.io/podset-slice-required-topology: kubernetes.io/hostname, kueue.x-k8s.io/podset-slice-size: '2'}}, spec: {restartPolicy: Never, containers: [{name: main, image: 'train:1.0', resources: {limits: {nvidia.com/gpu: 1}}}]}}}}
  serving: .
  rule: slice-exceeds-pods
  expected: {pods: 2}
- name: whole slices
  outcome: {result: completed, pods: 4}
  documents:
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: hosts}, spec: {levels: [{nodeLabel: kubernetes.io/hostname}]}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: a100}, spec: {topologyName: hosts, nodeLabels: {kubernetes.io/os: linux}}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: pool}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [{name: a100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}]}]}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: team, namespace: ml}, spec: {clusterQueue: pool}}
  - {apiVersion: batch/v1, kind: Job, metadata: {name: bert, namespace: ml, labels: {kueue.x-k8s.io/queue-name: team}}, spec: {completionMode: Indexed, parallelism: 4, completions: 4, template: {metadata: {annotations: {kueue.x-k8s.io/podset-slice-required-topology: kubernetes.io/hostname, kueue.x-k8s.io/podset-slice-size: '2'}}, spec: {restartPolicy: Never, containers: [{name: main, image: 'train:1.0', resources: {limits: {nvidia.com/gpu: 1}}}]}}}}
  expected: {pods: 4}
