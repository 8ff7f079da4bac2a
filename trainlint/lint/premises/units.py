"""Premises on how a unit is built and delivered, and on what else the project holds."""

import re

from trainlint.kinds.job import Job
from trainlint.render.kustomize.trace import ImageEntry, Trace

from .contents import Contents
from .pods import may_use_fabric, selects_nodes


def is_delivered(contents: Contents) -> bool:
    """A tool such as Argo CD delivers it."""
    return any(unit.deliverer is not None for unit in contents.units)


def delivers_list_defaults(contents: Contents) -> bool:
    return is_delivered(contents) and any(found.default_in_atomic_list is not None for found in contents.resources)


def is_applied_on_server(contents: Contents) -> bool:
    pairs = ((unit.deliverer, resource) for unit in contents.units if unit.deliverer for resource in unit.resources)
    has_flux = any(resource.component == "flux" for resource in contents.resources)
    return has_flux or any(deliverer.applies_on_server(resource) for deliverer, resource in pairs)


def has_problems(contents: Contents) -> bool:
    """Reading or building it went wrong."""
    return any(unit.output.problems for unit in contents.units)


def has_chart_values(contents: Contents) -> bool:
    return any(unit.output.values for unit in contents.units)


def kustomize_stumbles(contents: Contents) -> bool:
    """kustomize has skipped, renamed, replaced or rewritten something without a word."""
    return any(_has_stumbled(unit.trace) for unit in contents.units)


def _has_stumbled(trace: Trace) -> bool:
    has_notes = any(not (isinstance(note, ImageEntry) and note.is_used) for note in trace.notes)
    is_rewritten = trace.has_dates or trace.has_fragile_styles or bool(trace.renamed)
    return has_notes or is_rewritten or any(obj.replaced_lists for obj in trace.objects)


def declares_vars(contents: Contents) -> bool:
    return any(body["vars"] for unit in contents.units for body in unit.trace.kustomizations.values())


def sets_policies(contents: Contents) -> bool:
    """The config has `lint.policies`, which switch the rules with an option on."""
    config, environments = contents.project.config, {unit.environment for unit in contents.units}
    return any(section["lint"]["policies"] for name in environments for section in config.sections(name))


def has_several_resources(contents: Contents) -> bool:
    return any(len(unit.resources) > 1 for unit in contents.units)


def has_built_in_kinds(contents: Contents) -> bool:
    return any(resource.component == "kubernetes" for resource in contents.resources)


def has_deployments(contents: Contents) -> bool:
    return "Deployment" in contents.kinds


def has_plain_pods(contents: Contents) -> bool:
    return not contents.kinds.isdisjoint(("Pod", "Deployment", "StatefulSet"))


def has_sizes(contents: Contents) -> bool:
    """A claim, a quota or a volume may have a size without a unit."""
    is_held = any(kind.endswith(("Claim", "Quota", "Queue", "Cohort")) for kind in contents.kinds)
    return is_held or re.search(r'"sizelimit": "?[0-9]+m?\b', contents.text) is not None


def makes_named_objects(contents: Contents) -> bool:
    """A job's controller makes an object of a kind that the project may hold too."""
    kinds = {kind for job in contents.jobs for kind in job.made_objects}
    return bool(kinds) and contents.may_hold(*sorted(kinds))


def has_argo_keys(contents: Contents) -> bool:
    maps = (part for found in contents.resources for part in (found.annotations, found.labels))
    return any("argo" in key for part in maps for key, _ in part.entries())


def has_hooks(contents: Contents) -> bool:
    return contents.mentions("/hook")


def deletes_hooks(contents: Contents) -> bool:
    return any(
        key.endswith("hook-delete-policy") for found in contents.resources for key, _ in found.annotations.entries()
    )


def may_define_twice(contents: Contents) -> bool:
    """A plain file or a chart holds something other than jobs."""
    units = (unit for unit in contents.units if unit.form != "overlay" and unit.deliverer is None)
    return any(not isinstance(resource, Job) for unit in units for resource in unit.resources)


def may_have_namespaces(contents: Contents) -> bool:
    return contents.may_hold("Namespace", "Profile")


def may_have_quotas(contents: Contents) -> bool:
    return contents.may_hold("ResourceQuota", "LimitRange", "Queue", "Profile")


def may_have_node_pools(contents: Contents) -> bool:
    return contents.may_hold("NodePool")


def may_have_accounts(contents: Contents) -> bool:
    return contents.may_hold("ServiceAccount")


def may_have_cluster_policies(contents: Contents) -> bool:
    return contents.may_hold("NetworkPolicy", "ValidatingAdmissionPolicyBinding")


def may_install_operators(contents: Contents) -> bool:
    """The project may say how the operator of a job is started."""
    return contents.may_hold("Deployment", "HelmRelease") or any(job.component == "kuberay" for job in contents.jobs)


def may_use_kueue(contents: Contents) -> bool:
    return contents.mentions("kueue", "queue.x-k8s.io") or contents.project_mentions("kueue")


def may_use_linkerd_or_vault(contents: Contents) -> bool:
    return contents.mentions("linkerd", "vault") or contents.project_mentions("linkerd")


def may_need_fabric(contents: Contents) -> bool:
    return may_use_fabric(contents) or selects_nodes(contents)


def may_get_sidecars(contents: Contents) -> bool:
    return may_have_namespaces(contents) or contents.mentions('inject": "true')


def may_rely_on_labels(contents: Contents) -> bool:
    """A Service may select its pods, or a variable or an affinity may read their labels."""
    return contents.may_hold("Service") or contents.mentions("fieldref", "labelselector")
