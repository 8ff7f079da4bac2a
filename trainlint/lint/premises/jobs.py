"""Premises on the fields of jobs."""

from collections import Counter

from .contents import Contents


def has_several_jobs(contents: Contents) -> bool:
    in_units = Counter(job.cluster for job in contents.jobs)
    return any(count > 1 for count in in_units.values())


def has_jobsets(contents: Contents) -> bool:
    return any(job.kind in ("JobSet", "TrainJob") for job in contents.jobs)


def has_gang(contents: Contents) -> bool:
    return any(job.gang for job in contents.jobs)


def names_a_scheduler(contents: Contents) -> bool:
    return any(job.gang and (job.gang.scheduler_field or job.named_schedulers) for job in contents.jobs)


def has_torchrun_settings(contents: Contents) -> bool:
    return any(job.spec["nprocPerNode"] or job.spec["elasticPolicy"] for job in contents.jobs)


def has_a_single_role(contents: Contents) -> bool:
    return any(len(job.roles) == 1 for job in contents.jobs)


def may_rely_on_plugins(contents: Contents) -> bool:
    """A pod may use what Volcano's plugins give: host lists, variables or ssh keys."""
    is_used = contents.mentions("vc_", "vk_", "/etc/volcano/", "mpi_host", "master_addr", "sshd")
    return is_used or any(job.spec["plugins"]["ssh"].exists for job in contents.jobs)


def has_scheduling_policy(contents: Contents) -> bool:
    return any(job.spec["runPolicy"]["schedulingPolicy"] or job.spec["schedulingPolicy"] for job in contents.jobs)


def has_ttl(contents: Contents) -> bool:
    return any(job.ttl for job in contents.jobs)


def may_never_start(contents: Contents) -> bool:
    """A job has a `managedBy`, a role without pods, or a batch Job with a deadline."""
    roles = [role for job in contents.jobs for role in job.roles]
    has_deadline = any(role.batch_spec and role.batch_spec["activeDeadlineSeconds"] for role in roles)
    has_manager = any(manager.field for job in contents.jobs for manager in job.managers)
    return has_deadline or has_manager or any((role.count or 0) <= 0 for role in roles)


def has_entrypoint(contents: Contents) -> bool:
    return any(job.entrypoint for job in contents.jobs)


def is_set_up_for_torchrun(contents: Contents) -> bool:
    """A job's controller sets a count of processes, or leaves the ranks to torchrun."""
    has_count = any(count.field or count.computed_for for job in contents.jobs if (count := job.processes))
    return has_count or any(role.needs_torchrun for job in contents.jobs for role in job.roles)


def may_meet_defects(contents: Contents) -> bool:
    """A release is known, or a job is of the few sorts that meet a defect of the newest ones."""
    is_known = any(unit.targets.chosen for unit in contents.units)
    is_exposed = any(job.kind == "RayJob" or job.deadline or job.spec["autoscalerOptions"] for job in contents.jobs)
    return is_known or is_exposed or has_jobsets(contents) or "Experiment" in contents.kinds


def submits_variables(contents: Contents) -> bool:
    """A job's entrypoint or its runtime environment has a `$`."""
    texts = (field for job in contents.jobs if job.entrypoint for field in (job.entrypoint, job.spec["runtimeEnvYAML"]))
    return any("$" in (field.string or "") for field in texts)


def has_hook_annotations(contents: Contents) -> bool:
    return any("/hook" in key for resource in contents.resources for key, _ in resource.annotations.entries())
