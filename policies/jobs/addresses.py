"""The names that are made of a job's name, and addresses of its pods that are written by hand."""

import re
from collections.abc import Iterator

from trainlint.kinds.addresses import Addresses, Obstacle
from trainlint.kinds.job import Job
from trainlint.kinds.kubernetes import Service
from trainlint.lint import Finding, Fix, Label, SetValue, Severity
from trainlint.lint.premises import Contents
from trainlint.lint.premises.commands import sets_up_ranks
from trainlint.lint.rules import Alias
from trainlint.policies._fixes import apply
from trainlint.policies.topics import OPERATORS, TRAINER, VOLCANO
from trainlint.project.unit import unit_of
from trainlint.source.field import Field
from trainlint.source.words import Word

_ADDRESS = (
    r"(?<![\w.$)}-])(?P<host>[a-z0-9][-a-z0-9]{0,126}-[0-9]{1,6})"
    r"(?:\.(?P<domain>[a-z0-9][-a-z0-9]{0,62}))?(?![\w$({-])"
)
_BEFORE_AN_ADDRESS = r"(?i)(?:addr|address|host|hosts|endpoint|uri|init.method)[\s=\"']*(?:tcp://)?$"
_BEFORE_A_RENDEZVOUS = r"(?i)master.?addr|rdzv|init.method|coordinator"
_HOST_VARIABLES = ("MASTER_ADDR", "DMLC_PS_ROOT_URI", "PET_MASTER_ADDR")


@OPERATORS.rule(
    id="job-name-too-long",
    severity=Severity.ERROR,
    summary="Job name is too long for the names of its pods",
    aliases=(Alias("volcano-name-too-long", VOLCANO, ("VolcanoJob",)),),
)
def job_name_too_long(job: Job) -> Iterator[Finding]:
    """Each pod is reached as `<job>-<role>-<index>`, a name of at most 63 characters.

    A kustomize prefix or suffix counts, and so do the time that a CronJob appends and one more digit when a role grows
    past 10 or 100 replicas. Kubeflow's webhook checks only the job's own name, and Volcano's tries the task's position
    as the index, so the API server may reject only the Services or the later pods.

    Source: kubeflow/trainer pkg/core/utils.go@v1.9.4, pkg/controller.v1/common/service.go@v1.9.4; volcano-sh/volcano
    pkg/webhooks/admission/jobs/validate/admit_job.go@v1.15.1

    Example:
          # base: tf-job
        - metadata: {name: recommendation-ranker-wide-and-deep-weekly-full-retraining}
        + metadata: {name: ranker-weekly}

    Example of volcano-name-too-long:
          # base: volcano-job
        - metadata: {name: multilingual-translation-backtranslation-round-two-large}
        + metadata: {name: backtranslation-2}
    """
    name, limit = job.final_name, job.name_limit
    if name and limit and len(name) > limit.longest:
        made_up = unit_of(job).made_up_name
        if made_up and len(name.replace(made_up, "a")) <= limit.longest:
            return  # whoever installs the chart may choose a shorter name
        yield Finding.between(
            f"the job's name has {len(name)} characters where {limit.longest} fit, so {limit.effect}",
            Label(job.name_field or job.metadata["generateName"], f"shorten it by {len(name) - limit.longest}"),
            *([Label(limit.role_name, "or this")] if limit.role_name else []),
        )


@OPERATORS.rule(
    id="unresolved-pod-address",
    severity=Severity.WARNING,
    summary="Address written by hand names no pod of the job",
    replaces=("missing-volcano-plugin", "unresolved-stateful-address"),
    aliases=(
        Alias("unresolved-task-address", VOLCANO, ("VolcanoJob",), Severity.ERROR),
        Alias("unresolved-jobset-address", TRAINER, ("JobSet",)),
    ),
)
def unresolved_pod_address(job: Job, contents: Contents) -> Iterator[Finding]:
    """An address that is written out stops resolving when the job or the role is renamed, or is scaled down.

    kustomize does not follow a rename into a command or a variable. Use the controller's variables, such as
    `$(MASTER_ADDR)` or `VC_<TASK>_HOSTS`. A Kubeflow job's pod is `<job>-<role>-<index>`. A Volcano Job's is
    `<job>-<task>-<index>.<job>`, and only with the `svc` plugin. That of a JobSet or a TrainJob is
    `<name>-<job>-<job index>-<pod index>.<subdomain>`, for an indexed job with `enableDNSHostnames` left on. An
    indexed Job's is `<job>-<index>.<subdomain>`, with a headless Service of that name that selects its pods.

    Source: kubeflow/trainer pkg/core/utils.go@v1.9.4; volcano-sh/volcano pkg/controllers/job/plugins/svc@v1.15.1;
    kubernetes-sigs/jobset pkg/controllers/jobset_controller.go@v0.12.0

    Example:
          # base: pytorch-job
          metadata: {name: prod-bert}
          spec:
        -   elasticPolicy: {rdzvHost: bert-worker-0}
        +   elasticPolicy: {rdzvHost: prod-bert-worker-0}
            pytorchReplicaSpecs:
              Worker: {replicas: 2, template: {spec: {containers: [{name: pytorch, image: "train:1.0"}]}}}

    Example of unresolved-task-address:
          # base: volcano-job
          spec:
            plugins: {svc: []}
            tasks:
              - name: node
                replicas: 1
                template:
                  spec:
                    containers:
                      - name: main
        -               env: [{name: PEER, value: bert-worker-0.bert}]
        +               env: [{name: PEER, value: bert-node-0.bert}]

    Example of unresolved-jobset-address:
          # base: jobset
          metadata: {name: bert}
          spec:
            replicatedJobs:
              - name: node
                template:
                  spec:
                    parallelism: 4
                    completions: 4
                    template:
                      spec:
                        containers:
                          - name: main
        -                   env: [{name: MASTER_ADDR, value: bert-node-0.bert}]
        +                   env: [{name: MASTER_ADDR, value: bert-node-0-0.bert}]
    """
    addresses = job.addresses
    written = list(_written_out(job, addresses)) if job.name and addresses else []
    findings = written or list(_of_the_rendezvous(job) if contents.meets(sets_up_ranks) else ())
    yield from findings or (() if addresses else _under_a_subdomain(job))


def _under_a_subdomain(job: Job) -> Iterator[Finding]:
    """Covers a pod's name in any text, such as an inline program, of a job that publishes no names itself."""
    for role in job.roles:
        pattern = rf"(?<![\w./-]){re.escape(job.name or '')}-[0-9]+\.{re.escape(role.subdomain.text or '')}(?![\w-])"
        texts = (text for box in role.pod.containers for text in box.texts) if job.name and role.subdomain.text else ()
        for text, found in ((text, found) for text in texts if (found := re.search(pattern, text.value))):
            from trainlint.launch.hosts import Dead, resolve

            if isinstance(dead := resolve(job, found[0]), Dead):
                here = Label(Word(None, text, found[0], found.start()).place, "does not resolve")
                first, *others = [Label(dead.field, "the cause"), here] if dead.field is not None else [here]
                yield Finding(f"{dead.cause}, so the pods wait for it", first, others, severity=Severity.WARNING)
                return


def _of_the_rendezvous(job: Job) -> Iterator[Finding]:
    """Covers an address that a script holds or puts together, and the names that a Service publishes."""
    from trainlint.launch.model import launch_of
    from trainlint.launch.worlds import Problem

    for fault in launch_of(job).faults:
        if fault.problem is Problem.UNRESOLVED and fault.word and fault.word.source.written:
            labels = [Label(fault.word.source.place, "does not resolve")]
            labels[:0] = [] if fault.field is None else [Label(fault.field, "the cause")]
            severity = None if fault.is_sure else Severity.WARNING
            yield Finding(f"{fault.cause}, so the pods wait for it", labels[0], labels[1:], severity=severity)
            return


def _written_out(job: Job, addresses: Addresses) -> Iterator[Finding]:
    for context, field in _texts(job, addresses):
        for found in re.finditer(_ADDRESS, field.value):
            before = f"{context} {field.value[max(found.start() - 60, 0) : found.start()]}"[-60:]
            if finding := _unresolved(job, addresses, found, field, before):
                yield finding
                return
    yield from _without_domain(job, addresses)


def _texts(job: Job, addresses: Addresses) -> Iterator[tuple[str, Field]]:
    """Yields each text that may hold an address, with the name or the word before it."""
    yield from ((str(field.key), field) for field in addresses.host_fields if field.string)
    for role in job.roles:
        for container in role.pod.all_containers:
            before = ""
            for field in container.argv:
                if "-" in (field.string or ""):
                    yield before, field
                before = field.string or ""
            for name, entry in container.env.items():
                if "-" in (entry["value"].string or "") and name not in role.injected(container):
                    yield name, entry["value"]


def _unresolved(job: Job, addresses: Addresses, found: re.Match[str], field: Field, before: str) -> Finding | None:
    host, domain = found["host"], found["domain"]
    is_in_path = (before.endswith("/") and not before.endswith("tcp://")) or field.value.startswith("/", found.end())
    if not domain if addresses.domain else is_in_path:
        return None
    here = Label(Word(None, field, found[0], found.start()).place, "does not resolve")
    parts = [
        (split[1], role, [int(index) for index in split[2].split("-")[1:]])
        for role in (*addresses.roles, *addresses.usual_roles)
        if (split := re.fullmatch(rf"(.+)-{re.escape(role)}((?:-[0-9]+)+)", host))
    ]
    if job.cluster.find(Service, host, job.namespace):
        return None
    is_own_domain = not addresses.domain or domain in (job.name, addresses.domain)
    own = [(role, indexes) for name, role, indexes in parts if name == job.name and is_own_domain]
    if own:
        obstacle = addresses.obstacle(*own[0], domain)
    elif addresses.domain and domain == job.name and host.startswith(f"{job.name}-"):
        obstacle = Obstacle("the job has no role of that name", Field(None))
    else:
        for name, role, indexes in parts:
            has_this_form = role in addresses.roles and len(indexes) == len(addresses.roles[role].indexes)
            if has_this_form and (not addresses.domain or name == domain):
                return _of_another_name(job, addresses, name, found[0], here, before)
        return None
    if not obstacle:
        return None
    message, fix = f"{found[0]} does not resolve, since {obstacle.cause}", apply(obstacle.change)
    setting = [Label(obstacle.field)] if obstacle.field else []
    if not addresses.domain:
        return Finding(message, here, setting, fix)
    return Finding.between(message, *([*setting, here] if fix else [here, *setting]), fix=fix)


def _of_another_name(
    job: Job, addresses: Addresses, name: str, address: str, here: Label, before: str
) -> Finding | None:
    """Reports an address that is meant for this job, and not for something else, as `redis-master-0` is."""
    is_part_of_name = name in (job.name or "")
    # In a base, the new name would be wrong for its other overlays.
    is_named_elsewhere = job.owner is not None or job.name_field.origin.layer > 0
    is_renamed = is_part_of_name and is_named_elsewhere
    is_address = addresses.domain or re.search(_BEFORE_AN_ADDRESS, before)
    if not is_address or not (addresses.domain or is_part_of_name or re.search(_BEFORE_A_RENDEZVOUS, before)):
        return None
    if not is_renamed and job.cluster.find(Job, name, job.namespace):
        return None
    host, _, domain = address.partition(".")
    fixed = f"{job.name}{host.removeprefix(name)}" + (f".{addresses.domain or domain}" if domain else "")
    fields = [field for _, field in _texts(job, addresses) if address in field.value]
    fix = Fix(f"write {fixed}", [SetValue(field, field.value.replace(address, fixed)) for field in fields])
    finding = Finding(
        f"{address} does not resolve, since the job is named {job.name}, so the pods wait for it",
        here,
        [Label(job.name_field, "the job's name")],
        None if is_named_elsewhere else fix,
        None if is_renamed else Severity.WARNING,
    )
    if addresses.domain:
        return Finding.between(finding.message, here, *finding.related, fix=finding.fix, severity=finding.severity)
    return finding


def _without_domain(job: Job, addresses: Addresses) -> Iterator[Finding]:
    if not addresses.domain or job.pod_count == 1:
        return
    published = {name: hosts for name, hosts in addresses.roles.items() if not hosts.obstacle}
    first_pods = {f"{job.name}-{name}{'-0' * len(hosts.indexes)}": name for name, hosts in published.items()}
    for role in job.roles:
        for container in role.pod.containers:
            for name in (name for name in _HOST_VARIABLES if name in container.env):
                value = container.env[name]["value"]
                peer = first_pods.get(value.text or "")
                is_itself = peer == role.name and role.count == 1
                if peer and not is_itself and not role.pod.spec["dnsConfig"] and name not in role.injected(container):
                    yield Finding(
                        f"other pods resolve {value.text} only as {value.text}.{addresses.domain}",
                        Label(value, "lacks the job's domain"),
                        fix=Fix("add the domain", [SetValue(value, f"{value.text}.{addresses.domain}")]),
                        severity=Severity.WARNING,
                    )
