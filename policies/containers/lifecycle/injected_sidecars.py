"""The sidecars that Istio and other webhooks add to the pods of a job."""

import re
from collections.abc import Iterator

from trainlint.kinds.job import Job
from trainlint.kinds.kubeflow.profile import Profile
from trainlint.kinds.kubernetes import Namespace
from trainlint.kinds.pod import ISTIO_INJECT, Pod
from trainlint.lint import Finding, Fix, Label, SetValue, Severity
from trainlint.lint.premises.units import may_get_sidecars, may_use_linkerd_or_vault
from trainlint.policies.topics import CONTAINERS
from trainlint.source.field import Field

_INJECTORS = {
    "Linkerd's proxy": (
        *("linkerd.io/inject", "enabled"),
        *(f"config.{stage}.linkerd.io/proxy-enable-native-sidecar" for stage in ("alpha", "beta")),
    ),
    "Vault's agent": ("vault.hashicorp.com/agent-inject", "true", "vault.hashicorp.com/agent-pre-populate-only"),
}
"""Each sidecar's annotation, the value that switches it on, and the annotations with which it ends."""
_STOPS_SIDECAR = r"linkerd-await|:4191/shutdown|/agent/v1/quit"


@CONTAINERS.rule(
    id="istio-injects-sidecar",
    severity=Severity.WARNING,
    summary="Istio adds its proxy to the job",
    when=may_get_sidecars,
)
def istio_injects_sidecar(job: Job) -> Iterator[Finding]:
    """The proxy gets in the way of traffic between replicas, and keeps a pod running after its training has ended.
    In a Katib trial the metrics collector waits for it too.

    Each pod template must opt out, by label or annotation; on the job's own metadata that does nothing. It is reported
    only where the project shows that injection is on: a Namespace or a pod with Istio's label, or a Kubeflow Profile.
    What runs until it is deleted, such as a RayCluster, may be in the mesh on purpose. It is reported only if its head
    has opted out and its workers have not.

    Source: istio/istio pkg/kube/inject/inject.go; https://github.com/kubeflow/trainer/issues/1637;
    https://github.com/vllm-project/production-stack/issues/751

    Example:
          apiVersion: v1
          kind: Namespace
          metadata: {name: ml, labels: {istio-injection: enabled}}
          ---
          # base: batch-job
          metadata: {name: train, namespace: ml}
          spec:
            template:
        +     metadata: {labels: {sidecar.istio.io/inject: "false"}}
              spec: {restartPolicy: Never, containers: [{name: main, image: "train:1.0"}]}
    """
    opted_in = (pod.metadata["labels"][ISTIO_INJECT] for pod in job.pods)
    switch = _injection_switch(job) or next((label for label in opted_in if label.value == "true"), None)
    if not switch or not job.is_fully_known:
        return
    if not (pods := [pod for pod in job.pods if pod.spec.is_map and _is_injected(pod)]):
        return
    if not job.ends and _inject_setting(job.pods[0].metadata).value != "false":
        return
    harm = "disturbs the replicas and keeps the job from ending" if job.ends else "stands between them and their head"
    holders = [job.metadata, *([job.owner.metadata] if job.owner else [])]
    misplaced = next((setting for setting in map(_inject_setting, holders) if setting.value == "false"), None)
    places = [Label(_opt_out_place(pod), f'needs the label {ISTIO_INJECT}: "false"') for pod in pods]
    if misplaced:
        places.insert(0, Label(misplaced, "this does not reach the pods"))
    edits = [SetValue(_inject_setting(pod.metadata) or pod.metadata["labels"][ISTIO_INJECT], "false") for pod in pods]
    yield Finding(
        f"Istio adds its proxy to the pods; it {harm}",
        places[0],
        [*places[1:], Label(switch, "injection is on")],
        Fix("opt the pods out", edits) if all(pod.field.key == "template" for pod in pods) else None,
    )


@CONTAINERS.rule(
    id="injected-sidecar-never-ends",
    severity=Severity.WARNING,
    summary="Linkerd or Vault keeps a job running",
    when=may_use_linkerd_or_vault,
)
def injected_sidecar_never_ends(job: Job) -> Iterator[Finding]:
    """Linkerd's proxy and Vault's agent are added as ordinary containers that never exit, so the pods never succeed.
    Opt out of Linkerd or make its proxy a native sidecar, and have Vault's agent run only before the pod starts.
    Linkerd's own configuration may make all proxies native.

    Source: the documentation of Linkerd, "Graceful Pod Shutdown", and of Vault, "Agent Injector annotations"

    Example:
          # base: batch-job at spec.template
          metadata:
            annotations:
              vault.hashicorp.com/agent-inject: "true"
        +     vault.hashicorp.com/agent-pre-populate-only: "true"
    """
    namespaces = job.cluster.find(Namespace, job.namespace) if job.namespace else ()
    for role in job.roles:
        own = role.pod.metadata["annotations"]
        holders = [own, *(namespace.annotations for namespace in namespaces[:1])]
        for name, (switch, on, *remedies) in _INJECTORS.items() if any(holders) else ():
            setting = next((holder[switch] for holder in holders if holder[switch]), None)
            if not setting or setting.value != on or not (job.ends and job.is_fully_known and role.decides_success):
                continue
            is_stopped = any(re.search(_STOPS_SIDECAR, box.command_line) for box in role.pod.containers)
            is_remedied = any(holder[key].value not in (None, "false") for holder in holders for key in remedies)
            if not is_stopped and not is_remedied:
                yield Finding(
                    f"{name} never exits, so the {role.name} pods never succeed and the job never ends",
                    Label(own[switch], f'set {remedies[0]}: "true"'),
                    [Label(setting, "injection is on")] if not own[switch] else [],
                )


def _injection_switch(job: Job) -> Field | None:
    if not job.namespace:
        return None
    for namespace in job.cluster.find(Namespace, job.namespace):
        switch, revision = namespace.labels["istio-injection"], namespace.labels["istio.io/rev"]
        if switch or revision:
            return (switch or revision) if switch.value in (None, "enabled") else None
    return next((profile.metadata["name"] for profile in job.cluster.find(Profile, job.namespace)), None)


def _is_injected(pod: Pod) -> bool:
    is_native = pod.metadata["annotations"]["sidecar.istio.io/nativeSidecar"].value == "true"
    return _inject_setting(pod.metadata).value in (None, "true") and not pod.spec["hostNetwork"].value and not is_native


def _opt_out_place(pod: Pod) -> Field:
    """Returns the setting that opts in, or the patch that removed a setting, or else the template."""
    settings = (pod.metadata[holder][ISTIO_INJECT] for holder in ("labels", "annotations"))
    removed = (setting for setting in settings if setting.origin.replaced and not setting.nearest_written.exists)
    return _inject_setting(pod.metadata) or next(removed, pod.field)


def _inject_setting(metadata: Field) -> Field:
    """Returns Istio's label, or else its annotation."""
    return metadata["labels"][ISTIO_INJECT] or metadata["annotations"][ISTIO_INJECT]
