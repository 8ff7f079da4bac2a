"""Flavors: those that Kueue refuses, and those that a pod can be given."""

from collections.abc import Iterator

from trainlint.kinds.kueue import TOPOLOGY_ANNOTATIONS, ResourceFlavor
from trainlint.kinds.pod import REQUIRED_AFFINITY, Pod
from trainlint.kinds.selectors import holds
from trainlint.lint import Finding, Label, Severity, rule
from trainlint.source.field import Field


@rule(id="topology-without-node-labels", severity=Severity.ERROR, summary="Flavor has a topology and selects no nodes")
def topology_without_node_labels(flavor: ResourceFlavor) -> Iterator[Finding]:
    """A ResourceFlavor with a `topologyName` must pick its nodes with at least one of `nodeLabels`.

    Source: kubernetes-sigs/kueue apis/kueue/v1beta2/resourceflavor_types.go@v0.19.2

    Example:
          apiVersion: kueue.x-k8s.io/v1beta2
          kind: ResourceFlavor
          metadata: {name: h100}
          spec:
            topologyName: racks
        +   nodeLabels: {example.com/pool: h100}
    """
    topology = flavor.spec["topologyName"]
    if topology and flavor.spec["nodeLabels"].value in (None, {}) and flavor.release >= (0, 9):
        message = "the flavor has a topologyName but no nodeLabels, so the API server refuses it"
        yield Finding(message, Label(topology, "needs nodeLabels"))


def obstacle(pod: Pod, flavor: ResourceFlavor | None) -> tuple[str, Label] | None:
    """Why Kueue passes over a flavor for a pod. A flavor that the project does not hold may suit any."""
    if flavor is None:
        return None
    labels = {key: value.text for key, value in flavor.spec["nodeLabels"].entries()}
    for key, wanted in pod.spec["nodeSelector"].entries():
        if wanted.text is not None and labels.get(key) not in (None, wanted.text):
            return f"{flavor.name} has {key}={labels[key]}", Label(wanted, "selects other nodes")
    required = pod.spec.at("affinity", "nodeAffinity", REQUIRED_AFFINITY)
    conflicts = [_conflict(term, labels) for term in required["nodeSelectorTerms"]]
    if conflicts and all(conflicts) and (first := conflicts[0]):
        key = first["key"].value
        return f"{flavor.name} has {key}={labels[key]}", Label(first["values"] or first, "selects other nodes")
    tolerations = [*pod.spec["tolerations"], *flavor.spec["tolerations"]]
    for taint in flavor.spec["nodeTaints"]:
        blocks = taint["effect"].value in ("NoSchedule", "NoExecute") and taint["key"].text
        if blocks and not any(_tolerates(toleration, taint) for toleration in tolerations):
            return f"{flavor.name} has the taint {taint['key'].text}", Label(
                pod.spec["tolerations"], "does not tolerate it"
            )
    if not flavor.spec["topologyName"] and flavor.release >= (0, 14):
        for key in TOPOLOGY_ANNOTATIONS[:2]:
            if annotation := pod.metadata["annotations"][key]:
                return f"{flavor.name} has no topologyName", Label(annotation, "needs a flavor with a topology")
    return None


def _conflict(term: Field, labels: dict[str, str | None]) -> Field | None:
    """Kueue compares only the keys that the flavor has."""
    for need in term["matchExpressions"]:
        key, values = need["key"].text, [value.text for value in need["values"]]
        if key in labels and holds(key, need["operator"].text, values, labels) is False:
            return need
    return None


def _tolerates(toleration: Field, taint: Field) -> bool:
    key, effect, value = (toleration[part].text_or("") for part in ("key", "effect", "value"))
    if key not in (None, "", taint["key"].value) or effect not in (None, "", taint["effect"].value):
        return False
    wanted = taint["value"].text_or("")
    return toleration["operator"].text_or("Equal") != "Equal" or None in (value, wanted) or value == wanted
