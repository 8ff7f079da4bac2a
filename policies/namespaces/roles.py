"""Roles and bindings that grant less than they seem to."""

from collections.abc import Iterator

from trainlint.kinds.kubernetes import CustomResourceDefinition, ServiceAccount
from trainlint.kinds.kubernetes.rbac import AnyBinding, AnyRole, ClusterRole, NamespacedRole
from trainlint.lint import Finding, Label, Severity
from trainlint.policies._fixes import correct_to
from trainlint.policies._neighbours import meant_among, neighbours
from trainlint.policies.topics import NAMESPACES
from trainlint.project.elsewhere import is_made_elsewhere

from ._resources import GROUPS, plural_of


@NAMESPACES.rule(id="role-grants-nothing", severity=Severity.WARNING, summary="Role names a resource that is not there")
def role_grants_nothing(role: AnyRole) -> Iterator[Finding]:
    """A role's rules are not validated. A resource must be named by its plural in lower case, under its own API group
    and without a version. Only pods and the kinds of jobs are checked, and only if no other rule grants them.

    Source: kubernetes/kubernetes pkg/apis/rbac/v1/evaluation_helpers.go;
    https://github.com/coreweave/kubernetes-cloud/issues/125

    Example:
          apiVersion: rbac.authorization.k8s.io/v1
          kind: Role
          metadata: {name: submitter}
        - rules: [{apiGroups: [""], resources: [jobs], verbs: [create]}]
        + rules: [{apiGroups: [batch], resources: [jobs], verbs: [create]}]
    """
    for rule in role.field["rules"]:
        groups, verb = [group.text for group in rule["apiGroups"]], rule["verbs"][0].text
        if not verb or not groups or None in groups:
            continue
        for resource in rule["resources"]:
            name = plural_of(resource.text or "")
            if not name or any(role.allows(verb, group, name) for group in GROUPS[name]):
                continue
            home = GROUPS[name][0]
            if name != resource.text and {"*", *GROUPS[name]} & set(groups):
                label = Label(resource, f"write {name}")
                yield Finding(f"no resource is called {resource.text}, so this grants nothing", label)
            elif all(_is_mistaken_for(group or "", name) and not _is_defined(role, group or "") for group in groups):
                label = Label(rule["apiGroups"], f'needs "{home}"')
                yield Finding(f'{name} are in the API group "{home}", so this grants nothing on them', label)


def _is_defined(role: AnyRole, group: str) -> bool:
    """Returns whether the project has CRDs of its own in a group, which is none of those that are known."""
    is_known = "." not in group or any(group in groups for groups in GROUPS.values())
    definitions = () if is_known else role.cluster.mentioning(CustomResourceDefinition, group)
    return any(definition.spec["group"].value == group for definition in definitions)


def _is_mistaken_for(group: str, resource: str) -> bool:
    """Another project may have `jobs` or `pods` of its own, but few have `pytorchjobs`.

    KubeDL has, and Kubeflow's first operators had groups such as `xgboostjob.kubeflow.org`.
    """
    if group in ("training.kubedl.io", f"{resource.removesuffix('s')}.kubeflow.org"):
        return False
    is_common_name = resource in ("jobs", "cronjobs", "pods", "workloads", "experiments")
    return not is_common_name or "." not in group or "/" in group


@NAMESPACES.rule(id="binding-grants-nothing", severity=Severity.WARNING, summary="Binding misses its account or role")
def binding_grants_nothing(binding: AnyBinding) -> Iterator[Finding]:
    """A binding is accepted whether or not its account and its role exist, and the pods are then forbidden what they
    ask for. This is reported if one beside the binding seems to be meant: it is in another namespace, has a like name,
    or is a ClusterRole in place of a Role.

    Source: kubernetes/kubernetes pkg/registry/rbac/validation/rule.go

    Example:
          apiVersion: v1
          kind: ServiceAccount
          metadata: {name: trainer, namespace: ml}
          ---
          apiVersion: rbac.authorization.k8s.io/v1
          kind: RoleBinding
          metadata: {name: trainer, namespace: ml}
          roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: edit}
        - subjects: [{kind: ServiceAccount, name: trainer, namespace: default}]
        + subjects: [{kind: ServiceAccount, name: trainer, namespace: ml}]
    """
    yield from _missed_accounts(binding)
    reference = binding.field["roleRef"]
    name = reference["name"].text
    roles = [*neighbours(binding, NamespacedRole), *neighbours(binding, ClusterRole)]
    if not name or not roles or name in ("admin", "edit", "view", "cluster-admin") or ":" in name:
        return
    role = next((role for role in roles if role.name == name), None) or meant_among(name, roles)
    if not role or binding.roles or is_made_elsewhere(binding, binding.role_kind, name):
        return
    if role.name != name:
        place, cause = reference["name"], f"is called {role.name}, not {name}"
    elif not isinstance(role, binding.role_kind):
        place, cause = reference["kind"], f"{name} is no {reference['kind'].value}"
    else:
        place, cause = role.metadata["namespace"], f"{name} is in {role.namespace}, not in {binding.namespace}"
    yield Finding(f"the {role.kind} {cause}, so the binding grants nothing", Label(place), [Label(role.name_field)])


def _missed_accounts(binding: AnyBinding) -> Iterator[Finding]:
    subjects = [subject for subject in binding.field["subjects"] if subject["kind"].value == "ServiceAccount"]
    accounts = neighbours(binding, ServiceAccount) if subjects else []
    unbound = [
        account for account in accounts if account.name and not binding.may_bind(account.name, account.namespace)
    ]
    for subject in subjects if unbound else ():
        name, namespace = subject["name"].text, subject["namespace"].text or binding.namespace
        if not name or name == "default" or binding.cluster.find(ServiceAccount, name, namespace):
            continue
        meant = next((account for account in unbound if account.name == name), None) or meant_among(name, unbound)
        if meant and not is_made_elsewhere(binding, ServiceAccount, name):
            key, value = ("namespace", meant.namespace) if meant.name == name else ("name", meant.name)
            yield Finding(
                f"the ServiceAccount has the {key} {value}, so the binding grants it nothing",
                Label(subject[key]),
                [Label(meant.metadata[key])],
                correct_to(subject[key], value),
            )
