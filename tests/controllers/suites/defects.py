"""The examples of the known defects that the built controllers have, and whose harm a batch can show."""

from controllers.harness.operators import KUBEFLOW
from controllers.harness.scenario import Scenario, documents
from trainlint.kinds.defects import defects_of
from trainlint.lint.examples import filled_in
from trainlint.lint.rule_docs import RuleDoc

CLUSTERS = [[*KUBEFLOW, "kueue=0.19"]]
_FATES = {
    ("trainer", "flux-without-node-count"): {},
    ("jobset", "failed-leader-blocks-followers"): {"crashes": 1},
}
_SLICES = """\
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata: {name: hosts}
spec: {levels: [{nodeLabel: kubernetes.io/hostname}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: a100}
spec: {topologyName: hosts, nodeLabels: {kubernetes.io/os: linux}}
---
# base: cluster-queue
---
# base: local-queue
---
# base: batch-job
metadata: {namespace: ml, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  completionMode: Indexed
  parallelism: PODS
  completions: PODS
  template:
    metadata:
      annotations:
        kueue.x-k8s.io/podset-slice-required-topology: kubernetes.io/hostname
        kueue.x-k8s.io/podset-slice-size: "2"
    spec: {containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]}
"""


def scenarios(targets):
    for (component, name), fate in _FATES.items():
        [defect] = [found for found in defects_of(component) if found.name == name]
        example = RuleDoc("", "", {}, defect.example.splitlines())
        yield Scenario(f"{name}, bad", documents(example.bad), rule="known-defect", **fate)
        yield Scenario(f"{name}, good", documents(example.good), **fate)
    uneven, even = (documents(filled_in(_SLICES.replace("PODS", pods))) for pods in "34")
    yield Scenario("pods left over from slices", uneven, serving=".", rule="slice-exceeds-pods", expected={"pods": 2})
    yield Scenario("whole slices", even, expected={"pods": 4})
