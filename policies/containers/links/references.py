"""Claims, ConfigMaps and Secrets that the project holds, but not as the job names them or when it needs them."""

import posixpath
from collections.abc import Iterator
from itertools import islice

from trainlint.kinds.argocd import Application
from trainlint.kinds.argocd.sync import HOOK, hook_of
from trainlint.kinds.claims import ResourceClaim, ResourceClaimTemplate
from trainlint.kinds.install_order import argo_step, helm_step
from trainlint.kinds.job import Job
from trainlint.kinds.kubernetes import BatchJob, ConfigMap, PersistentVolumeClaim, PriorityClass, Secret, ServiceAccount
from trainlint.kinds.pod import Workload
from trainlint.kinds.resource import Resource
from trainlint.lint import Finding, Fix, Label, SetValue, Severity
from trainlint.lint.premises.pods import has_references
from trainlint.policies._fixes import correct_to
from trainlint.policies._neighbours import is_beside, is_unused, job_pods, meant_among, neighbours, neighbours_of_kind
from trainlint.policies.topics import CONTAINERS
from trainlint.project.elsewhere import is_made_elsewhere
from trainlint.project.unit import Unit, unit_of
from trainlint.source.field import Field
from trainlint.util.suggest import misspelt, nearest

_MOST_COMPARED = 100
_DATA_KEYS = ("data", "stringData", "binaryData")
_MAKERS: dict[type[Resource], tuple[str, ...]] = {
    Secret: ("ExternalSecret", "target", "name"),
    ResourceClaimTemplate: ("ComputeDomain", "channel", "resourceClaimTemplate", "name"),
}
"""The kind whose controller creates each of these, and the path under its `spec` of the name that it gives."""
_Reference = tuple[type[Resource], Field, list[Field]]
"""A reference is a kind, a name, and the keys that are read."""


def _references(workload: Workload) -> Iterator[_Reference]:
    """Yields the claims, ConfigMaps and Secrets without which a pod cannot start."""
    for pod in job_pods(workload):
        for volume in pod.spec["volumes"]:
            if claim := volume["persistentVolumeClaim"]:
                yield PersistentVolumeClaim, claim["claimName"], []
            for kind, source, key in (
                (ConfigMap, volume["configMap"], "name"),
                (Secret, volume["secret"], "secretName"),
            ):
                if source and not source["optional"].value:
                    yield kind, source[key], [item["key"] for item in source["items"]]
        for entry in pod.spec["resourceClaims"]:
            yield ResourceClaimTemplate, entry["resourceClaimTemplateName"], []
            yield ResourceClaim, entry["resourceClaimName"], []
        for container in pod.all_containers:
            holders = (*container.field["envFrom"], *(entry["valueFrom"] for entry in container.env.values()))
            for key, source in (entry for holder in holders for entry in holder.entries()):
                if key.startswith(("configMap", "secret")) and not source["optional"].value:
                    yield ConfigMap if key.startswith("configMap") else Secret, source["name"], [source["key"]]


def _uses(workload: Workload) -> Iterator[tuple[type[Resource], Field]]:
    """Yields each use of an object in the job's namespace. Every namespace has the account `default`."""
    yield from ((kind, name) for kind, name, _ in _references(workload))
    for pod in job_pods(workload):
        yield from ((Secret, entry["name"]) for entry in pod.spec["imagePullSecrets"])
        if pod.account.text not in (None, "default"):
            yield ServiceAccount, pod.account


@CONTAINERS.rule(
    id="reference-across-namespaces",
    severity=Severity.WARNING,
    summary="Job and what it mounts are kept apart",
    when=has_references,
)
def reference_across_namespaces(workload: Workload, unit: Unit) -> Iterator[Finding]:
    """A pod can use only the claims, ConfigMaps, Secrets and accounts of its own namespace. It waits for one that is
    missing, and the other pods of the job hold their GPUs.

    The cluster may have one of that name, so this is reported only if the one in the other namespace is deployed
    with the job: in one build or file, or from one plain folder.

    Source: kubernetes/api core/v1/types.go, PersistentVolumeClaimVolumeSource and LocalObjectReference

    Example:
          # base: config-map
        - metadata: {name: settings, namespace: default}
        + metadata: {name: settings, namespace: ml}
          ---
          # base: batch-job
          metadata: {name: train, namespace: ml}
          spec:
            template:
              spec:
                containers: [{name: main, image: "train:1.0", envFrom: [{configMapRef: {name: settings}}]}]
    """
    if not workload.namespace:
        return
    seen = set()
    for kind, name in _uses(workload):
        if not name.text or (kind, name.text) in seen or workload.cluster.find(kind, name.text, workload.namespace):
            continue
        seen.add((kind, name.text))
        same_name = islice(workload.cluster.find(kind, name.text), _MOST_COMPARED)
        other = next((found for found in same_name if is_beside(found, unit)), None)
        if other and not is_made_elsewhere(workload, kind, name.text):
            yield Finding.between(
                f"the {other.kind} {other.name} is in {other.namespace} and the job in {workload.namespace}, "
                "so its pods never start unless the cluster has another",
                Label(other.metadata["namespace"], "not the job's namespace"),
                Label(name, "needed here"),
            )


@CONTAINERS.rule(
    id="missing-config-key", severity=Severity.WARNING, summary="ConfigMap or Secret lacks a key", when=has_references
)
def missing_config_key(workload: Workload, unit: Unit) -> Iterator[Finding]:
    """A container whose variable or volume names a missing key is never started, while its pod holds its GPUs.

    Only a ConfigMap or a Secret that is deployed with the job counts. One with no data may be filled on the cluster.

    Source: kubernetes/api core/v1/types.go, ConfigMapKeySelector and KeyToPath

    Example:
          # base: config-map
          ---
          # base: batch-job
          metadata: {name: train}
          spec:
            template:
              spec:
                containers:
                  - name: main
        -           env: [{name: EPOCHS, valueFrom: {configMapKeyRef: {name: settings, key: EPOCHS}}}]
        +           env: [{name: EPOCHS, valueFrom: {configMapKeyRef: {name: settings, key: epochs}}}]
    """
    for kind, name, keys in _references(workload):
        found = workload.cluster.find(kind, name.text, workload.namespace) if name.text and any(keys) else ()
        if len(found) != 1 or not is_beside(found[0], unit):
            continue
        parts = [part.value for key, part in found[0].field.entries() if key in _DATA_KEYS and part.is_map]
        if not any(parts):
            continue
        for key in keys:
            if key.text and not any(key.text in part for part in parts):
                meant = nearest(key.text, islice((known for part in parts for known in part), _MOST_COMPARED))
                yield Finding(
                    f"the {found[0].kind} {name.text} has no key {key.text}, so the container never starts",
                    Label(key, f"did you mean {meant}?" if meant else ""),
                    fix=correct_to(key, meant),
                )


@CONTAINERS.rule(
    id="misspelt-reference", severity=Severity.WARNING, summary="Reference looks like a typo", when=has_references
)
def misspelt_reference(workload: Workload) -> Iterator[Finding]:
    """A pod does not start without its claims, ConfigMaps, Secrets, account and PriorityClass. The cluster may hold
    what the project does not, so a name is reported only if an object beside the job seems to be meant: the name is a
    typo of it, or is like it while nothing uses that object. So is a job's only ConfigMap, if the only one beside it
    is unused.

    Source: kubernetes/api core/v1/types.go, PersistentVolumeClaimVolumeSource

    Example:
          apiVersion: v1
          kind: PersistentVolumeClaim
          metadata: {name: datasets}
          spec: {accessModes: [ReadWriteMany], resources: {requests: {storage: 1Ti}}}
          ---
          # base: batch-job at spec.template.spec
        - volumes: [{name: data, persistentVolumeClaim: {claimName: dataset}}]
        + volumes: [{name: data, persistentVolumeClaim: {claimName: datasets}}]
    """
    uses: dict[tuple[type[Resource], str], list[Field]] = {}
    named = list(_uses(workload))
    named += [(PriorityClass, pod.spec["priorityClassName"]) for pod in job_pods(workload)]
    named += [(PriorityClass, workload.priority_class)] if isinstance(workload, Job) else []
    for kind, field in named:
        if field.text:
            uses.setdefault((kind, field.text), []).append(field)
    for (kind, name), fields in uses.items():
        if any(name in renamed for renamed in unit_of(workload).trace.renamed.values()):
            continue  # reference-misses-rename says why
        others = [other for other in neighbours(workload, kind) if (kind, other.name) not in uses]
        is_missing = others and not workload.cluster.find(kind, name)
        meant = meant_among(name, others) if is_missing else None
        if is_missing and not meant and kind is ConfigMap and len(others) == 1 and is_unused(others[0]):
            meant = others[0] if sum(used is ConfigMap for used, _ in uses) == 1 else None
        if meant and _differs_by_release(name, meant):
            continue
        if meant and not is_made_elsewhere(workload, kind, name) and not _has_a_maker(workload, kind, name):
            yield Finding(
                f"the {meant.kind} is called {meant.name}, not {name}, so the pods never start unless the cluster "
                "has both",
                Label(fields[0], f"did you mean {meant.name}?"),
                [Label(meant.metadata["name"])],
                Fix(f"write {meant.name}", [SetValue(field, meant.name) for field in fields]),
            )
        elif kind in _MAKERS and (made := _made_under_another_name(workload, kind, name)):
            message = f"the {_MAKERS[kind][0]} makes {made.value}, not {name}, so the pods never start"
            yield Finding(message, Label(fields[0]), [Label(made)], correct_to(fields[0], made.text))


def _made_beside(workload: Workload, kind: type[Resource]) -> dict[str | None, Field]:
    """Returns the name of what each maker beside the job creates, by the maker's own name."""
    maker_kind, *path = _MAKERS[kind]
    return {
        maker.name: maker.spec.at(*path) or maker.metadata["name"] for maker in neighbours_of_kind(workload, maker_kind)
    }


def _has_a_maker(workload: Workload, kind: type[Resource], name: str) -> bool:
    return kind in _MAKERS and any(field.text in (name, None) for field in _made_beside(workload, kind).values())


def _made_under_another_name(workload: Workload, kind: type[Resource], name: str) -> Field | None:
    """Returns the name of what a maker beside the job creates, if the job has the maker's own name or a typo."""
    made = _made_beside(workload, kind)
    by_name = {field.text: field for field in made.values() if field.text}
    if not made or name in by_name or len(by_name) < len(made) or workload.cluster.find(kind, name):
        return None
    return made.get(name) or by_name.get(misspelt(name, by_name) or "")


@CONTAINERS.rule(
    id="reference-not-built",
    severity=Severity.WARNING,
    summary="Kustomization leaves out what its job needs",
    when=has_references,
)
def reference_not_built(workload: Workload, unit: Unit) -> Iterator[Finding]:
    """kustomize builds only the files under `resources`. A claim, ConfigMap or account that lies beside the job's file
    and that nothing lists never reaches the cluster, and the pods wait for it. Secrets are often applied by hand.

    Source: kubernetes-sigs/kustomize api/types/kustomization.go, Resources

    Example:
          # file: kustomization.yaml
        - resources: [job.yaml]
        + resources: [job.yaml, settings.yaml]
          # file: settings.yaml
          # base: config-map
          # file: job.yaml
          # base: batch-job
          spec: {template: {spec: {containers: [{envFrom: [{configMapRef: {name: settings}}]}]}}}
    """
    lists = {posixpath.dirname(name): body["resources"] for name, body in unit.trace.kustomizations.items()}
    for kind, name in _uses(workload) if lists else ():
        found = workload.cluster.find(kind, name.text, workload.namespace) if name.text and kind is not Secret else ()
        if len(found) == 1 and unit_of(found[0]).form == "file":
            folder, file = posixpath.split(unit_of(found[0]).name)
            if folder in lists:
                yield Finding(
                    f"nothing lists {file}, so the {found[0].kind} {name.text} is missing and the pods never start",
                    Label(lists[folder], f"add {file}", on_key=True),
                    [Label(name, "needed here")],
                )


@CONTAINERS.rule(
    id="reference-created-later", severity=Severity.WARNING, summary="Job holds up the install of something it needs"
)
def reference_created_later(job: BatchJob, unit: Unit) -> Iterator[Finding]:
    """Helm and Argo CD wait for a hook Job, and Argo CD for any Job in an earlier wave, before they go on. If its
    service account, ConfigMap, Secret or claim comes in a later step, the pod cannot start and the install never gets
    there. It works only on a cluster that has the object from an earlier install.

    Make the object a hook of the same phase, with a lower wave or weight. A claim must not be a hook, as it would
    be deleted at each sync: give it and the Job waves instead.

    Source: argoproj/argo-cd gitops-engine/pkg/sync/sync_phase.go@v3.5.1, https://helm.sh/docs/topics/charts_hooks/

    Example:
          # file: app.yaml
          # base: application
          # file: jobs/job.yaml
          # base: config-map at metadata
        + annotations: {argocd.argoproj.io/hook: PreSync, argocd.argoproj.io/sync-wave: "-1"}
          ---
          # base: batch-job
          metadata: {name: fetch, annotations: {argocd.argoproj.io/hook: PreSync}}
          spec:
            template:
              spec:
                containers: [{name: main, image: "fetch:1.0", envFrom: [{configMapRef: {name: settings}}]}]
    """
    # A training job that is no hook has the rule job-in-early-wave.
    if job.owner or not job.annotations or (job.is_training and not hook_of(job)):
        return
    by_argo = isinstance(unit.deliverer.resource, Application) if unit.deliverer else bool(job.annotations[HOOK])
    if not by_argo and not (unit.form == "chart" and hook_of(job)):
        return
    step_of = argo_step if by_argo else helm_step
    if (own_step := step_of(job)) is None:
        return
    needs = {(kind, name.text): name for kind, name in _uses(job) if name.text}
    for (kind, name), field in needs.items():
        copies = [found for found in unit.find(kind, name, job.namespace) if unit_of(found) is unit]
        steps = [step for step in map(step_of, copies) if step is not None]
        if steps and min(steps) > own_step and not is_made_elsewhere(job, kind, name):
            yield Finding(
                f"{'Argo CD' if by_argo else 'Helm'} creates the {copies[0].kind} {name} only after this Job has "
                "ended, so on a first install its pod never starts",
                Label(field, "needed here"),
                [Label(copies[0].metadata["name"], "must come before the Job")],
            )


def _differs_by_release(name: str, meant: Resource) -> bool:
    """Returns whether the object would have the name under the real release's name, which the repo does not state."""
    made_up = unit_of(meant).made_up_name
    before, found, after = (meant.name or "").partition(made_up) if made_up else ("", "", "")
    return bool(found and (before or after)) and name.startswith(before) and name.endswith(after)
