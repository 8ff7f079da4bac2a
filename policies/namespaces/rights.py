"""What a pod or a Workflow asks of the API server, against what its account is allowed."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from trainlint.kinds.job import Job, Role
from trainlint.kinds.kubernetes import Deployment, ServiceAccount
from trainlint.kinds.kubernetes.rbac import AnyBinding, AnyRole, ClusterRoleBinding, RoleBinding
from trainlint.kinds.pod import Container
from trainlint.kinds.resource import Resource
from trainlint.kinds.tpu import TPU_RESOURCE
from trainlint.kinds.workflows import WorkflowTemplate
from trainlint.launch.argv import commands
from trainlint.launch.launchers import trainer_of
from trainlint.launch.programs import program_of
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.commands import may_call_api_server
from trainlint.lint.premises.units import has_deployments
from trainlint.policies._installs import install_from_flags, operator_containers
from trainlint.policies._neighbours import neighbours
from trainlint.policies.topics import NAMESPACES
from trainlint.source.field import Field

from ._resources import GROUPS, plural_of

_VERBS = {"wait": "watch", "delete": "delete", "patch": "patch", "label": "patch", "annotate": "patch"}
_ON_PODS = {"logs": ("get", "pods/log"), "exec": ("create", "pods/exec"), "cp": ("create", "pods/exec")}
_CORE = {"cm": "configmaps", "configmap": "configmaps", "secret": "secrets", "node": "nodes", "svc": "services"}
_TAKE_A_VALUE = ("-n", "--namespace", "-l", "--selector", "-o", "--output", "--timeout", "--for", "--field-selector")
_OTHER_CREDENTIALS = r"(?i)kubeconfig|\.kube\b|--token|--server|--context|get-credentials"


class _Request(NamedTuple):
    verb: str
    group: str
    resource: str
    field: Field


@NAMESPACES.rule(
    id="account-lacks-rights",
    severity=Severity.WARNING,
    summary="Account may not do what the job does",
    when=may_call_api_server,
)
def account_lacks_rights(job: Job) -> Iterator[Finding]:
    """kubectl in a pod acts as the pod's ServiceAccount, which may do nothing until a binding grants it. The job then
    fails, or waits forever in a loop that polls. It also needs the account's token to be mounted.
    So does `jax.distributed.initialize()` with no arguments and no TPU, which asks the API server for its pod and Job.

    An account other than `default` is checked only if it is beside the job, and the project has all its roles.

    Source: https://github.com/awslabs/benchmark-ai/issues/576; kubernetes/kubectl pkg/cmd;
    jax-ml/jax jax/_src/clusters/k8s_cluster.py

    Example:
          apiVersion: rbac.authorization.k8s.io/v1
          kind: Role
          metadata: {name: watcher}
        - rules: [{apiGroups: [""], resources: [pods], verbs: [get, list]}]
        + rules: [{apiGroups: [""], resources: [pods, pods/log], verbs: [get, list]}]
          ---
          apiVersion: rbac.authorization.k8s.io/v1
          kind: RoleBinding
          metadata: {name: watcher}
          roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: watcher}
          subjects: [{kind: ServiceAccount, name: default}]
          ---
          # base: batch-job at spec.template.spec.containers[0]
          command: [kubectl, logs, bert-master-0]
    """
    # Some operators make an account for a launcher or a head.
    if job.hostfile or job.LAUNCHER or not job.is_fully_known:
        return
    for pod in job.pods:
        users = [container for container in pod.all_containers if "kubectl" in container.command_line]
        requests = [request for role in job.roles if role.pod is pod for request in _requests_of_jax(role)]
        requests += [request for container in users for request in _requests(container)]
        token = pod.spec["automountServiceAccountToken"]
        if requests and token.value is False and not any(volume["projected"] for volume in pod.spec["volumes"]):
            yield Finding("the pod has no token, so it cannot reach the API server", Label(token))
        else:
            yield from _forbidden(job, pod.account, requests)


@NAMESPACES.rule(id="workflow-lacks-rights", severity=Severity.WARNING, summary="Workflow may not create its job")
def workflow_lacks_rights(workflow: WorkflowTemplate) -> Iterator[Finding]:
    """An Argo Workflow creates the job of a `resource` step, and watches it, as its own ServiceAccount. The account is
    checked if it is beside the Workflow, and the project has all its roles.

    Source: argoproj/argo-workflows docs/workflow-rbac.md; https://github.com/kubeflow/pipelines/issues/294

    Example:
        + apiVersion: rbac.authorization.k8s.io/v1
        + kind: RoleBinding
        + metadata: {name: pipeline}
        + roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: edit}
        + subjects: [{kind: ServiceAccount, name: pipeline}]
        + ---
          apiVersion: v1
          kind: ServiceAccount
          metadata: {name: pipeline}
          ---
          apiVersion: argoproj.io/v1alpha1
          kind: Workflow
          metadata: {name: nightly}
          spec:
            serviceAccountName: pipeline
            templates:
              - name: train
                resource:
                  action: create
                  manifest: |
                    apiVersion: trainer.kubeflow.org/v1alpha1
                    kind: TrainJob
                    metadata: {name: sft}
                    spec: {runtimeRef: {name: torch-distributed}, trainer: {numNodes: 1}}
    """
    account = workflow.workflow_spec["serviceAccountName"]
    if account.text and not any(template["serviceAccountName"] for template in workflow.templates):
        jobs = [(job, name) for job in workflow.created if (name := plural_of(job.kind))]
        requests = [_Request("create", job.group, name, job.field["kind"]) for job, name in jobs]
        yield from _forbidden(workflow, account, requests)


def _forbidden(user: Resource, account: Field, requests: list[_Request]) -> Iterator[Finding]:
    name = account.text_or("default")
    if not requests or not name:
        return
    if name != "default" and all(found.name != name for found in neighbours(user, ServiceAccount)):
        return
    # The bindings beside it mostly settle the question, and all others may take many charts to render.
    near = [found for found in neighbours(user, AnyBinding) if found.may_bind(name, user.namespace)]
    if not _denied(requests, [role for binding in near for role in binding.roles]):
        return
    everywhere = (*user.cluster.all(RoleBinding), *user.cluster.all(ClusterRoleBinding))
    bindings = [binding for binding in everywhere if binding.may_bind(name, user.namespace)]
    if not all(binding.roles for binding in bindings):
        return
    roles = [role for binding in bindings for role in binding.roles]
    for verb, _, resource, field in _denied(requests, roles)[:1]:
        yield Finding(
            f"no role of the project lets the account {name} {verb} {resource}, so the request is forbidden",
            Label(_rule_to_widen(roles[0], resource), on_key=True) if roles else Label(account, "needs a binding"),
            [Label(field, "asks for it")],
        )


def _denied(requests: list[_Request], roles: list[AnyRole]) -> list[_Request]:
    return [ask for ask in requests if not any(role.allows(ask.verb, ask.group, ask.resource) for role in roles)]


def _rule_to_widen(role: Resource, resource: str) -> Field:
    rules, whole = role.field["rules"], resource.partition("/")[0]
    for name, key in ((resource, "verbs"), (whole, "resources")):
        for rule in rules:
            if any(item.value == name for item in rule["resources"]):
                return rule[key]
    return rules


def _requests_of_jax(role: Role) -> list[_Request]:
    container = role.main_container
    if not container or not role.batch_spec or TPU_RESOURCE in container.requests or container.field["envFrom"]:
        return []
    program = program_of(run) if (run := trainer_of(role)) else None
    text = " ".join((container.command_line, *container.env, program.text if program else ""))
    if (
        not container.argv
        or "jax.distributed.initialize()" not in text
        or re.search("COORDINATOR|mpirun|mpiexec", text)
    ):
        return []
    return [_Request("list", "", "pods", container.argv[-1]), _Request("get", "batch", "jobs", container.argv[-1])]


def _requests(container: Container) -> Iterator[_Request]:
    mounts = (mount.path for mount in container.mounts)
    if re.search(_OTHER_CREDENTIALS, " ".join((container.command_line, *container.env, *mounts))):
        return
    for command in commands(container):
        words = [word.text or "$" for word in command.words] if command.program == "kubectl" else []
        pairs = pairwise(words)
        operands = [word for before, word in pairs if before not in _TAKE_A_VALUE and not word.startswith("-")]
        if len(operands) < 2:
            continue
        action, target, field = operands[0], operands[1], command.words[0].field
        if action in _ON_PODS:
            yield _Request(_ON_PODS[action][0], "", _ON_PODS[action][1], field)
            continue
        kind, is_named = target.partition("/")[0], "/" in target or len(operands) > 2
        verb = {**_VERBS, "create": "create", "get": "get" if is_named else "list"}.get(action)
        resource = plural_of(kind) or _CORE.get(kind) or (kind if kind in _CORE.values() else None)
        if verb and resource:
            yield _Request(verb, GROUPS.get(resource, [""])[0], resource, field)


@NAMESPACES.rule(
    id="operator-lacks-rights",
    severity=Severity.WARNING,
    summary="Operator may not create its PodGroups",
    when=has_deployments,
)
def operator_lacks_rights(deployment: Deployment) -> Iterator[Finding]:
    """An operator that is started with Volcano as its gang scheduler watches and creates Volcano's PodGroups. Without
    those rights its caches never sync, and no job gets pods. The account must be beside the Deployment.

    Source: kubeflow/mpi-operator manifests/base/cluster-role.yaml and cmd/mpi-operator/app/server.go@v0.8.0

    Example:
          {apiVersion: v1, kind: ServiceAccount, metadata: {name: operator}}
          ---
          apiVersion: rbac.authorization.k8s.io/v1
          kind: ClusterRole
          metadata: {name: operator}
        - rules: [{apiGroups: [scheduling.sigs.dev], resources: [podgroups], verbs: ["*"]}]
        + rules: [{apiGroups: [scheduling.volcano.sh], resources: [podgroups], verbs: ["*"]}]
          ---
          apiVersion: rbac.authorization.k8s.io/v1
          kind: ClusterRoleBinding
          metadata: {name: operator}
          roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: operator}
          subjects: [{kind: ServiceAccount, name: operator, namespace: ml}]
          ---
          # base: webhook-server at spec.template.spec
          serviceAccountName: operator
          containers: [{image: "mpioperator/mpi-operator:0.8.0", args: [--gang-scheduling=volcano]}]
    """
    account = deployment.pods[0].account
    for _, container in operator_containers(deployment) if account else ():
        scheduler = install_from_flags(deployment, container).scheduler
        is_bound = any(neighbours(deployment, kind) for kind in (RoleBinding, ClusterRoleBinding))
        if scheduler.values == ["volcano"] and is_bound:
            verbs = ("list", "watch", "create")
            requests = [_Request(verb, "scheduling.volcano.sh", "podgroups", scheduler.field) for verb in verbs]
            yield from _forbidden(deployment, account, requests)
