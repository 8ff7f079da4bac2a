"""Gathers what every format shows. None stands for what cannot be worked out."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from trainlint.kinds.failures import Failures
from trainlint.kinds.job import Job, Role
from trainlint.kinds.katib import Experiment
from trainlint.kinds.queues import QueueRef, gpus_by_resource, queue_of
from trainlint.kinds.resource import Resource, View
from trainlint.kinds.tpu import TPU_RESOURCE
from trainlint.kinds.volcano.scheduling import GROUP_ANNOTATION, QUEUE_ANNOTATION, PodGroup
from trainlint.launch.exits import hidden_failure
from trainlint.launch.launchers import Jax, NodeLauncher, PlainPython, Ray, trainer_of
from trainlint.launch.model import JobLaunch, launch_of
from trainlint.launch.ray_clusters import RAY
from trainlint.launch.worlds import World
from trainlint.project.unit import Unit
from trainlint.util.text import in_largest_unit, join_words, pluralize


class RoleFacts(NamedTuple):
    name: str
    pods: int | None
    gpus_per_pod: int | None
    processes_per_pod: int | None
    failures: Failures
    busy_gpus: int | None
    """Those of each pod that a process drives."""
    tpus_per_pod: int


class Group(NamedTuple):
    """Ranks that train together."""

    roles: list[str]
    sentence: str


class QueueFacts(NamedTuple):
    system: str
    name: str | None
    gpu_quota: int | None
    room: int | None
    """How many such jobs the quota holds at once."""


class JobFacts(NamedTuple):
    job: Job
    name: str | None
    unit: str
    roles: list[RoleFacts]
    launch: JobLaunch
    groups: list[Group]
    queue: QueueFacts | None
    copies: int | None
    """How many run side by side, as a LeaderWorkerSet's groups and an Experiment's trials do."""

    @property
    def made_by(self) -> str | None:
        """The kind that holds the job as a template. A plain Pod is its own job."""
        return self.job.owner.kind if self.job.owner and not self.job.is_plain_pod else None

    @property
    def title(self) -> str:
        job, name = self.job, self.name or "?"
        made_by = f", made by its {self.made_by}" if self.made_by else ""
        kind = "Volcano Job" if job.group == "batch.volcano.sh" else job.kind
        return f"{kind} {f'{job.namespace}/{name}' if job.namespace else name}{made_by}"

    @property
    def totals(self) -> str:
        launcher = [f"started by {self.launch.launcher}"] if self.launch.launcher else []
        tpus = sum(role.tpus_per_pod * (role.pods or 0) for role in self.roles)
        devices = pluralize(tpus, "TPU chip") if tpus else amount(self.job.gpus, "GPU")
        totals = ", ".join([amount(self.job.pod_count, "pod"), devices, *launcher])
        totals += "" if self.copies == 1 else f"; {amount(self.copies, 'copy', 'copies')} of this at once"
        return f"{totals}; suspended" if self.job.is_suspended else totals

    @property
    def notes(self) -> list[tuple[str, str]]:
        """Each topic with a sentence about it."""
        ranks = [group.sentence for group in self.groups] + self._separation
        ranks += [f"unknown: {why}" for why in self.launch.unknowns]
        return [
            *(("Ranks", sentence) for sentence in dict.fromkeys(ranks)),
            ("Queue", self._queue_sentence),
            *(("Crash", line) for line in self._by_role(role.failures.crash for role in self.roles)),
            *(("Eviction", line) for line in self._by_role(role.failures.eviction for role in self.roles)),
            *(("Deadline", line) for line in self._deadlines),
            ("Afterwards", self.afterwards or "unknown"),
        ]

    @property
    def _separation(self) -> list[str]:
        """Says that there are several groups, and why, as that is seldom meant."""
        worlds = self.launch.worlds or []
        if len(worlds) < 2:
            return []
        launches = (member.launch for world in self.launch.groups for member in world.members)
        reason = next((run.isolation for run in launches if isinstance(run, NodeLauncher) and run.isolation), None)
        return [f"these {len(worlds)} groups do not train together" + (f", since {reason.text}" if reason else "")]

    @property
    def _deadlines(self) -> list[str]:
        if self.job.deadline and (seconds := self.job.deadline.integer):
            return [f"it is stopped after {in_largest_unit(seconds)}"]
        limits = [role.longest_seconds for role in self.job.roles]
        clauses = (f"its pods run for at most {in_largest_unit(limit)}" if limit else "none" for limit in limits)
        return self._by_role(clauses) if any(limits) else []

    @property
    def afterwards(self) -> str | None:
        job, ttl = self.job, self.job.ttl
        if isinstance(job.owner, Experiment) and not job.owner.keeps_finished_jobs:
            return "Katib deletes the job, with its pods and their logs"
        if job.leftovers and ttl is not None and ttl.integer is not None:
            when = f"{in_largest_unit(ttl.integer)} after" if ttl.integer else "as soon as"
            return f"{job.leftovers}; the job is deleted {when} it ends"
        return job.leftovers

    @property
    def _queue_sentence(self) -> str:
        queue, gang = self.queue, self.job.gang
        size = gang.size if gang and gang.scheduler else None
        together = f"; {pluralize(size, 'pod')} must start together" if size else ""
        if queue is None:
            return f"none{together}"
        where = f"{queue.name or 'unknown'} ({queue.system.capitalize()})"
        if not queue.name or not self.job.gpus:
            return f"{where}{together}"
        if queue.gpu_quota is None or queue.room is None:
            return f"{where}, with no GPU quota in this project{together}"
        room = f"room for {pluralize(queue.room, 'such job')}" if queue.room else "less than this job asks for"
        return f"{where}, with a quota of {pluralize(queue.gpu_quota, 'GPU')}: {room}{together}"

    def _by_role(self, clauses: Iterable[str | None]) -> list[str]:
        roles: dict[str, list[str]] = {}
        for role, clause in zip(self.roles, clauses, strict=True):
            roles.setdefault(clause or "unknown", []).append(role.name)
        return [f"{join_words(names)}: {clause}" if len(roles) > 1 else clause for clause, names in roles.items()]


def amount(number: int | None, noun: str, plural: str = "") -> str:
    plural = plural or f"{noun}s"
    return f"? {plural}" if number is None else pluralize(number, noun, plural)


def describe(unit: Unit) -> list[JobFacts]:
    """Returns the facts of each job in a unit, those inside other resources included."""
    return [_facts(job, resource, unit) for resource in unit.resources for job in _jobs_in(resource)]


def _jobs_in(view: View) -> Iterator[Job]:
    if isinstance(view, Job):
        yield view
    elif isinstance(view, Resource):
        for part in view.parts():
            yield from _jobs_in(part)


def _facts(job: Job, holder: Resource, unit: Unit) -> JobFacts:
    launch = launch_of(job)
    roles = [_role(role, launch) for role in job.roles]
    known = [world for world in _merged(launch.groups) if world.size is not None or world.meets_at or world.over == RAY]
    groups = [_group(world) for world in known] or _groups_of_kuberay(job)
    return JobFacts(job, holder.name, unit.name, roles, launch, groups, _queue(job), holder.jobs_at_once)


def _role(role: Role, launch: JobLaunch) -> RoleFacts:
    processes, tpus = launch.processes.get(role.name), int(role.pod.requests.get(TPU_RESOURCE, 0))
    return RoleFacts(
        role.name, role.count, role.pod.gpus, processes, _failures(role), _busy_gpus(role, processes), tpus
    )


def _failures(role: Role) -> Failures:
    """The controller never learns of a crash that the script hides."""
    run = trainer_of(role) if role.job.ends else None
    is_training = run is not None and not (isinstance(run, Ray) and run.starts_a_node)
    reason = hidden_failure(run.command) if run and is_training else None
    return role.failures._replace(crash=f"the job does not see it, since {reason.text}") if reason else role.failures


def _busy_gpus(role: Role, processes: int | None) -> int | None:
    """A rank drives one GPU, but a single process of JAX or TensorFlow takes them all."""
    gpus, run = max(role.pod.gpus or 0, 0), trainer_of(role)
    if processes is None or processes >= gpus or not isinstance(run, PlainPython):
        return None if processes is None else max(min(processes, gpus), 0)
    if isinstance(run, Jax) or "TF_CONFIG" in run.command.variables:
        return run.gpus
    return None if run.may_take_all_gpus else processes


def _groups_of_kuberay(job: Job) -> list[Group]:
    roles = [role.name for role in job.roles if role.count != 0]
    is_whole = job.LAUNCHER == Ray.FAMILY and len(roles) > 1
    return [Group(roles, f"{amount(job.pod_count, 'pod')} form one Ray cluster")] if is_whole else []


def _merged(worlds: Iterable[World]) -> list[World]:
    """The model reads a role's first pod apart from the rest, though they may all train alone in the same way."""
    merged: dict[object, World] = {}
    for number, world in enumerate(worlds):
        is_in_one_pod = len(world.members) == 1 and world.members[0].pods == world.copies and not world.fault
        key = (world.members[0].role, world.size, world.meets_at, world.over) if is_in_one_pod else number
        merged[key] = world._replace(copies=world.copies + (merged[key].copies if key in merged else 0))
    return list(merged.values())


def _group(world: World) -> Group:
    members = [member for member in world.members if member.role.is_in_collective] or world.members
    roles = list(dict.fromkeys(member.role.name for member in members))
    if world.size == 0:
        return Group(roles, f"no group forms: {_why_none_forms(world)}")
    if world.over == RAY:
        return Group(roles, _ray_sentence(world, roles))
    ranks, is_only_pod = amount(world.size, "rank"), world.members[0].role.job.pod_count == 1
    if world.copies > 1:
        return Group(roles, f"each of {world.copies} {join_words(roles)} pods trains alone, with {ranks}")
    if world.size == 1:
        together = "one process trains alone" if is_only_pod else f"{roles[0]} trains alone"
    elif world.meets_at:
        together = f"{ranks} of {join_words(roles)} meet at {world.meets_at}, over {world.over}"
    elif world.over == "loopback":
        together = f"{ranks} meet inside {'its' if is_only_pod else f'the {roles[0]}'} pod"
    elif world.members[0].launch.spread:
        together = f"{roles[0]} starts {ranks} over {world.over}"
    else:
        together = f"{ranks} of {join_words(roles)} meet through {world.over}"
    return Group(roles, f"{together}; but {world.fault.cause}" if world.fault else together)


def _ray_sentence(world: World, roles: list[str]) -> str:
    if world.pods > 1:
        return f"{world.pods} pods of {join_words(roles)} form a Ray cluster at {world.meets_at}"
    pods = f"each of {world.copies} {roles[0]} pods" if world.copies > 1 else f"a {roles[0]} pod"
    return f"{pods} is a Ray cluster of its own"


def _why_none_forms(world: World) -> str:
    launch = world.members[0].launch
    if world.fault:
        return world.fault.cause
    if isinstance(launch, NodeLauncher) and launch.isolation and launch.nodes and launch.nodes[1] > 1:
        return f"{launch.isolation.text}, where {launch.name} waits for {launch.nodes[1]} nodes"
    return "it has no process"


def _queue_of_pods(job: Job) -> QueueRef | None:
    """Volcano also queues pods whose controller knows nothing of it, by their annotations."""
    pod = next((pod for pod in job.pods if pod.spec["schedulerName"].text == "volcano"), None)
    if pod is None:
        return None
    group_name, queue = (pod.metadata["annotations"][key] for key in (GROUP_ANNOTATION, QUEUE_ANNOTATION))
    if group_name:
        group = job.lookup(PodGroup, group_name.text)
        if group is None:
            return QueueRef("volcano", None, group_name, job)
        queue = group.spec["queue"]
    return QueueRef("volcano", queue.text_or("default"), queue, job)


def _queue(job: Job) -> QueueFacts | None:
    queue = queue_of(job) or _queue_of_pods(job)
    if queue is None:
        return None
    quota, asked = queue.quota, gpus_by_resource((role.pod, role.count) for role in job.roles)
    capacities = {name: quota.capacity(name) for name in asked} if quota else {}
    rooms = [(int(limit) // asked[name], int(limit)) for name, limit in capacities.items() if limit is not None]
    room, gpu_quota = min(rooms, default=(None, None))
    return QueueFacts(queue.system, queue.name, gpu_quota, room)
