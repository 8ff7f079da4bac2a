"""Groups of a LeaderWorkerSet that are accepted and do not come up as they are meant to."""

import re
from collections.abc import Iterator

from trainlint.kinds.devices import GKE_ACCELERATOR_LABEL
from trainlint.kinds.kubernetes import Service
from trainlint.kinds.lws import ANNOTATION_PREFIX, LeaderWorkerSet
from trainlint.kinds.pod import HOSTNAME_LABEL, Container
from trainlint.kinds.tpu import TYPE_LABEL
from trainlint.launch.mounts import config_map_data
from trainlint.lint import Finding, Fix, Label, Move, Rename, Severity
from trainlint.policies._fixes import set_to
from trainlint.policies.topics import LWS
from trainlint.source.field import Field
from trainlint.util.suggest import misspelt

_PLACEMENT = [f"{ANNOTATION_PREFIX}{name}" for name in ("exclusive-topology", "subgroup-exclusive-topology")]
_POD_ADDRESS = r"(?<![\w.$)}-])([a-z][-a-z0-9]{0,62}?)-([0-9]{1,6})(?:-([0-9]{1,6}))?\.\1(?![\w$({-])"
_DOMAINS_OF_ONE_MACHINE = ("cloud.google.com/gke-nodepool", "kubernetes.azure.com/agentpool", HOSTNAME_LABEL)
_INSTANCE_TYPE = "node.kubernetes.io/instance-type"
_NEEDS_ITS_WORKERS = ("--nnodes", "--ray_cluster_size", "--dist-init-addr")


@LWS.rule(id="lws-leader-never-ready", severity=Severity.WARNING, summary="Leader and workers wait for each other")
def lws_leader_never_ready(workload: LeaderWorkerSet) -> Iterator[Finding]:
    """With `startupPolicy: LeaderReady`, the workers are created once the leader is ready. A leader whose server starts
    only when all nodes have joined never passes a probe of that server.

    Source: kubernetes-sigs/lws pkg/controllers/pod_controller.go@v0.10.0

    Example:
          # base: leader-worker-set
          spec:
        -   startupPolicy: LeaderReady
            leaderWorkerTemplate:
              leaderTemplate:
                spec:
                  containers:
                    - name: main
                      image: "train:1.0"
                      command: [python, serve.py, --nnodes, $(LWS_GROUP_SIZE)]
                      readinessProbe: {httpGet: {path: /health, port: 8080}}
    """
    if not workload.waits_for_leader or (workload.size or 0) < 2 or not workload.roles:
        return
    policy = workload.spec["startupPolicy"]
    for container in workload.roles[0].pod.containers:
        probes = (container.field[key] for key in ("readinessProbe", "startupProbe"))
        probe = next((probe for probe in probes if probe["httpGet"]), None)
        if probe and any(flag in container.command_line for flag in _NEEDS_ITS_WORKERS):
            yield Finding(
                "the workers start once the leader is ready, but its server waits for them, so neither comes up",
                Label(policy),
                [Label(probe, "needs the server")],
                set_to(policy, "LeaderCreated"),
            )


@LWS.rule(id="misplaced-lws-annotation", severity=Severity.WARNING, summary="Exclusive placement is not read here")
def misplaced_lws_annotation(workload: LeaderWorkerSet) -> Iterator[Finding]:
    """`exclusive-topology` keeps each group on one rack or slice. It is read only as an annotation of the
    LeaderWorkerSet, and its prefix is `leaderworkerset.sigs.k8s.io`, unlike the API group.

    Source: kubernetes-sigs/lws api/leaderworkerset/v1/leaderworkerset_types.go@v0.10.0

    Example:
          # base: leader-worker-set at metadata
        - annotations: {leaderworkerset.x-k8s.io/exclusive-topology: example.com/rack}
        + annotations: {leaderworkerset.sigs.k8s.io/exclusive-topology: example.com/rack}
    """
    effect = "so the pods of a group are placed anywhere"
    for key, field in workload.annotations.entries():
        respelt = key.replace("leaderworkerset.x-k8s.io/", ANNOTATION_PREFIX)
        meant = respelt if respelt in _PLACEMENT else misspelt(key, _PLACEMENT)
        if meant and not workload.annotations[meant]:
            label = Label(field, f"did you mean {meant}?", on_key=True)
            yield Finding(f"nothing reads {key}, {effect}", label, fix=Fix(f"write {meant}", [Rename(field, meant)]))
    for key in _PLACEMENT:
        if workload.labels[key] and not workload.annotations[key]:
            fix = Fix("make it an annotation", [Move(workload.labels[key], workload.annotations[key])])
            yield Finding(f"{key} is a label here, {effect}", Label(workload.labels[key], on_key=True), fix=fix)


@LWS.rule(id="lws-leader-on-other-nodes", severity=Severity.WARNING, summary="Leader and workers cannot share a domain")
def lws_leader_on_other_nodes(workload: LeaderWorkerSet) -> Iterator[Finding]:
    """Exclusive placement ties the workers to their leader's domain, and with subgroups those of the first one. They
    are never placed if the two templates select different domains, or different machines where the domain is a node
    pool. `subGroupPolicyType: LeaderExcluded` lets a leader run on other nodes.

    Source: kubernetes-sigs/lws pkg/webhooks/pod_webhook.go@v0.10.0; https://github.com/kubernetes-sigs/lws/issues/257

    Example:
          # base: leader-worker-set
          metadata:
            annotations: {leaderworkerset.sigs.k8s.io/exclusive-topology: example.com/rack}
          spec:
            leaderWorkerTemplate:
              workerTemplate: {spec: {nodeSelector: {example.com/rack: a}}}
              leaderTemplate:
                spec:
        -         nodeSelector: {example.com/rack: b}
                  containers: [{name: main, image: "train:1.0"}]
    """
    of_group, of_subgroup = (workload.annotations[key] for key in _PLACEMENT)
    policy = workload.template["subGroupPolicy"]
    ties = [(of_group, of_group, "")]
    if policy["subGroupPolicyType"].text_or("LeaderWorker") == "LeaderWorker" and policy["subGroupSize"].value != 1:
        ties += [(of_subgroup, policy, "add subGroupPolicyType: LeaderExcluded")] if policy else []
    for domain, place, hint in ties if len(workload.roles) == 2 and workload.roles[1].count else ():
        leader, workers = (role.pod.spec["nodeSelector"] for role in workload.roles)
        if domain.text and (apart := _selected_apart(leader, workers, domain.text)):
            yield Finding(
                f"workers must share their leader's {domain.text}, but select other nodes, so they are never placed",
                Label(place, hint, on_key=True),
                [Label(apart[0], "the leader's nodes"), Label(apart[1], "the workers' nodes")],
            )


def _selected_apart(leader: Field, workers: Field, domain: str) -> tuple[Field, Field] | None:
    """Returns an entry of each node selector, if no domain has nodes for both."""
    is_of_one_machine = domain in _DOMAINS_OF_ONE_MACHINE
    for key in (domain, _INSTANCE_TYPE, TYPE_LABEL, GKE_ACCELERATOR_LABEL) if is_of_one_machine else (domain,):
        if leader[key].text and workers[key].text and leader[key].text != workers[key].text:
            return leader[key], workers[key]
    machine = leader[_INSTANCE_TYPE]
    if is_of_one_machine and workers[TYPE_LABEL] and machine.text and not machine.text.startswith(("ct", "tpu")):
        return machine, workers[TYPE_LABEL]
    return None


@LWS.rule(id="unresolved-lws-address", severity=Severity.WARNING, summary="Address written by hand names no pod")
def unresolved_lws_address(workload: LeaderWorkerSet) -> Iterator[Finding]:
    """A leader is `<name>-<group>.<name>`, and a worker `<name>-<group>-<index>.<name>`. Such an address goes stale
    when the set is renamed or shrinks. `$(LWS_LEADER_ADDRESS)` is always the leader of a pod's own group.

    Source: kubernetes-sigs/lws pkg/utils/pod/pod_utils.go, pkg/webhooks/pod_webhook.go@v0.10.0

    Example:
          # base: leader-worker-set
          metadata: {name: prod-rollout}
          spec:
            leaderWorkerTemplate:
              workerTemplate:
                spec:
                  containers:
                    - name: main
        -             env: [{name: MASTER_ADDR, value: rollout-0.rollout}]
        +             env: [{name: MASTER_ADDR, value: $(LWS_LEADER_ADDRESS)}]
    """
    texts = (field for pod in workload.pods for container in pod.all_containers for field in _texts(container))
    for field in texts:
        for found in re.finditer(_POD_ADDRESS, field.value):
            if cause := _why_unresolved(workload, found[1], int(found[2]), int(found[3] or 0)):
                yield Finding(f"{found[0]} does not resolve, since {cause}", Label(field, "use $(LWS_LEADER_ADDRESS)"))
                return


def _texts(container: Container) -> list[Field]:
    """Returns its command and its variables, with those from a ConfigMap."""
    sources = (config_map_data(container, source["configMapRef"]["name"].text) for source in container.field["envFrom"])
    return [*container.texts, *(field for data in sources if data for _, field in data.entries() if field.string)]


def _why_unresolved(workload: LeaderWorkerSet, name: str, group: int, index: int) -> str | None:
    """Another name counts only as a part of this one, since a StatefulSet's pods have such addresses too."""
    if name != workload.name:
        is_other = any(workload.cluster.find(kind, name, workload.namespace) for kind in (LeaderWorkerSet, Service))
        return f"the set is named {workload.name}" if name in (workload.name or "") and not is_other else None
    if workload.spec["networkConfig"]["subdomainPolicy"].value == "UniquePerReplica":
        return "each group has a subdomain of its own"
    if workload.jobs_at_once and group >= workload.jobs_at_once:
        return f"replicas is {workload.jobs_at_once}, and groups count from 0"
    return f"size is {workload.size}, with the leader" if workload.size and index >= workload.size else None
