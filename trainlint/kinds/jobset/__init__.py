"""JobSet: batch Jobs that start, restart and end together. A Trainer runtime holds one as its template."""

from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cached_property
from typing import ClassVar

from trainlint.kinds.addresses import Addresses, Hosts, Index, Obstacle
from trainlint.kinds.facts import Change, Completion, Identity, Manager, PodSet
from trainlint.kinds.failures import ONLY_FINISHED_PODS_STAY, Failures, of_replicated_job
from trainlint.kinds.gang import Wait
from trainlint.source.field import Field
from trainlint.util.text import join_words

from ..job import Job, Role, total
from ..kubernetes import INDEX_LABEL, SCHEDULING_FIELDS, identity_in_job, index_variable, longest_seconds_of_job
from ..names import MAX_LABEL_LENGTH
from ..pod import Container
from ..resource import Kind, Resource, View
from ..rewrites import Rewrite
from ..runnable import CRD, Immutable, KueueIntegration, under
from ..status import Conditions
from ..targets import Releases
from .rewrites import rewrites_of

LABEL_PREFIX = "jobset.sigs.k8s.io/"
JOB_NAME_LABEL = f"{LABEL_PREFIX}replicatedjob-name"
POD_INDEX_LABEL = INDEX_LABEL
JOB_INDEX_LABEL = f"{LABEL_PREFIX}job-index"
EXCLUSIVE_TOPOLOGY = f"alpha.{LABEL_PREFIX}exclusive-topology"


def longest_jobset_name(job: str, replicas: int, completions: int | None) -> int:
    """Jobs are named `<name>-<job>-<index>`, and the pods of an indexed one `<that>-<index>-xxxxx`."""
    pod = "" if completions is None else f"-{max(completions - 1, 0)}-xxxxx"
    return MAX_LABEL_LENGTH - len(f"-{job}-{max(replicas - 1, 0)}{pod}")


class ReplicatedJob:
    """An entry of `replicatedJobs`."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.name = field["name"].text
        self.replicas = field["replicas"]
        self.labels = field.at("template", "metadata", "labels")
        """The labels of the Job, not of its pods."""
        self.spec = field["template"]["spec"]
        self.template = self.spec["template"]

    @property
    def pod_count(self) -> int | None:
        """The number of pods in all its replicas."""
        replicas, parallelism = self.replicas.integer_or(1), self.spec["parallelism"].integer_or(1)
        if replicas is None or parallelism is None:
            return None
        completions = self.spec["completions"].integer_or(parallelism)
        return None if completions is None else replicas * min(parallelism, completions)

    @property
    def is_indexed(self) -> bool:
        return self.spec["completionMode"].value in (None, "Indexed")

    def identity(self, jobset: str | None, container: Container, index: int, size: int | None) -> Identity:
        """Returns what a pod is told. `index` counts through all replicas, of which each has `size` pods."""
        if not size:
            return Identity()
        replica, within = divmod(index, size)
        name = jobset and f"{jobset}-{self.name}-{replica}"
        found = identity_in_job(name, container, within if self.is_indexed else None)
        labels = {"jobset-name": jobset, "replicatedjob-name": self.name, "job-index": str(replica)}
        labels["replicatedjob-replicas"] = str(self.replicas.integer_or(1) or "") or None
        return found._replace(labels={**found.labels, **{LABEL_PREFIX + key: labels[key] for key in labels}})


class JobSetSpec(View):
    """The `spec` of a JobSet, or of the one that a runtime makes."""

    def __init__(self, field: Field, owner: Resource) -> None:
        super().__init__(field)
        self.owner = owner
        self.is_template = not isinstance(owner, JobSet)
        """A runtime holds it, and Trainer completes it for each TrainJob."""
        self.jobs = [ReplicatedJob(entry) for entry in field["replicatedJobs"] if entry.is_map]

    def job(self, name: str | None) -> ReplicatedJob | None:
        return next((job for job in self.jobs if job.name == name), None)

    @property
    def names(self) -> list[str] | None:
        """The names of the jobs, unless one is unknown."""
        names = [job.name for job in self.jobs if job.name]
        return names if names and len(names) == len(self.jobs) else None

    @property
    def longest_coordinated_name(self) -> int:
        """How long the JobSet's name may be, given that its Jobs carry the coordinator's address as a label."""
        coordinator, subdomain = self.field["coordinator"], self.field["network"]["subdomain"].text_or("")
        if not coordinator["replicatedJob"].text or subdomain is None:
            return MAX_LABEL_LENGTH
        job, pod = (coordinator[key].integer or 0 for key in ("jobIndex", "podIndex"))
        room = MAX_LABEL_LENGTH - len(f"-{coordinator['replicatedJob'].text}-{job}-{pod}.{subdomain}")
        return room if subdomain else room // 2

    @property
    def manager(self) -> Manager:
        return Manager(self.field["managedBy"], f"{LABEL_PREFIX}jobset-controller")

    @property
    def claim_templates(self) -> list[Field]:
        """Each of these templates becomes a claim, and a volume of that name in the pods that mount it."""
        return [template for policy in self.field["volumeClaimPolicies"] for template in policy["templates"]]

    @property
    def claimed_volumes(self) -> set[str]:
        return {name for template in self.claim_templates if (name := template["metadata"]["name"].string)}

    def decides_success(self, name: str | None) -> bool:
        """Whether the success policy counts that job. By default it counts all."""
        targets = [target.text for target in self.field["successPolicy"]["targetReplicatedJobs"]]
        return not targets or name in targets

    def wait_of(self, job: ReplicatedJob) -> Wait | None:
        order, needs = self.field["startupPolicy"]["startupPolicyOrder"], job.field["dependsOn"]
        if order.value == "InOrder":
            earlier = [other.name or "" for other in self.jobs if other.field.path < job.field.path]
            return Wait(order, earlier) if earlier else None
        return Wait(needs, [need["name"].text or "" for need in needs]) if needs.value else None

    def completion(self, pod_sets: Sequence[PodSet]) -> Completion:
        policy = self.field["successPolicy"]

        def let_decide(ending: Sequence[PodSet]) -> tuple[Field, Change]:
            names = [pods.name.as_written for pods in ending]
            wanted = {"operator": "All", "targetReplicatedJobs": names}
            title = f"name only {join_words(names)} in successPolicy"
            return policy["targetReplicatedJobs"], Change(title, policy, wanted)

        awaited = [pods._replace(is_awaited=self.decides_success(pods.name.text)) for pods in pod_sets]
        return Completion(awaited, let_decide, needs_all=policy["operator"].text_or("All") == "All")

    def addresses(self, name: str | None, pods: Mapping[str | None, Index]) -> Addresses | None:
        """`pods` holds the size of each replicated job that its own `completions` does not give."""
        network = self.field["network"]
        domain, switch = network["subdomain"].text_or(name or ""), network["enableDNSHostnames"]
        specs = [job.template["spec"] for job in self.jobs]
        usual = ("",) if switch.value is False else ("", domain)
        has_own_names = any(spec["subdomain"].text_or("") not in usual or spec["hostname"] for spec in specs)
        if not domain or not self.names or has_own_names:
            return None
        roles = {}
        for job in self.jobs:
            obstacle, completions = None, job.spec["completions"]
            if switch.value is False:
                obstacle = Obstacle("enableDNSHostnames is off", switch)
            elif job.spec["completionMode"].value == "NonIndexed":
                obstacle = Obstacle(f"the pods of {job.name} are not indexed", job.spec["completionMode"])
            size = pods.get(job.name) or Index(completions.integer_or(1), completions)
            roles[job.name or ""] = Hosts([Index(job.replicas.integer_or(1), job.replicas), size], obstacle)
        return Addresses(roles, domain, network["subdomain"])

    def longest_seconds(self, job: ReplicatedJob, pod: Field) -> int | None:
        """Returns the bound of a replicated job's time. Each restart of the JobSet starts its deadline anew."""
        seconds = longest_seconds_of_job(job.spec, pod)
        policy = self.field["failurePolicy"]
        if any((rule["action"].text or "").endswith("IgnoreMaxRestarts") for rule in policy["rules"]):
            return None
        restarts = policy["maxRestarts"].integer_or(0)
        return None if seconds is None or restarts is None else seconds * (restarts + 1)


class JobSetRole(Role):
    job: "JobSet"

    def __init__(self, source: ReplicatedJob, job: "JobSet") -> None:
        counts = [field for field in (source.spec["parallelism"], source.replicas) if field] or [source.replicas]
        replicas = max(counts, key=lambda field: (field.origin.layer, field.integer or 0))
        self.source = source
        super().__init__(source.field, job, source.name or "", replicas, source.pod_count, source.template)

    @property
    def batch_spec(self) -> Field:
        return self.source.spec

    @property
    def decides_success(self) -> bool:
        return self.job.jobset.decides_success(self.name)

    @property
    def wait(self) -> Wait | None:
        return self.job.jobset.wait_of(self.source)

    @property
    def failures(self) -> Failures:
        return of_replicated_job(self.job.spec, self.source.spec, self.pod.spec)

    @property
    def longest_seconds(self) -> int | None:
        return self.job.jobset.longest_seconds(self.source, self.pod.spec)


class JobSet(Job):
    KIND = Kind("jobset.x-k8s.io", "JobSet", "jobset", {"v1alpha2": Releases()})
    TTL = ("ttlSecondsAfterFinished",)
    SUSPEND = ("suspend",)
    BAD_POD = "the API server rejects the Job that holds these pods"
    SETS_IN_PODS = ("subdomain",)
    ROLE_PATHS = ("replicatedJobs.*",)
    KUEUE = KueueIntegration("jobset.x-k8s.io/jobset")
    RESTART_COUNT = "restarts"
    STATUS = Conditions("Completed")
    IMMUTABLE = (
        Immutable(
            ("failurePolicy", "successPolicy", "startupPolicy", "network", "volumeClaimPolicies"), CRD, once_set=True
        ),
        Immutable(
            ("replicatedJobs", "managedBy"),
            "JobSet's webhook",
            but_while_suspended=under("replicatedJobs.*.template.spec.template", *SCHEDULING_FIELDS),
        ),
    )
    STORED_DEFAULTS: ClassVar = {
        "replicatedJobs.*.replicas": 1,
        "replicatedJobs.*.template.spec.completionMode": "Indexed",
        "replicatedJobs.*.template.spec.template.spec.restartPolicy": "OnFailure",
    }

    @property
    def supplied_volumes(self) -> Set[str]:
        return self.jobset.claimed_volumes

    @property
    def quantity_rewriter(self) -> str | None:
        return "JobSet"

    @property
    def rewrites(self) -> Iterable[Rewrite]:
        return rewrites_of(self)

    @property
    def managers(self) -> Sequence[Manager]:
        return [self.jobset.manager, *super().managers]

    def gets_default(self, field: Field) -> bool:
        return not field and field.key == "name" and field.path[-4:-2] == ("failurePolicy", "rules")

    @cached_property
    def jobset(self) -> JobSetSpec:
        return JobSetSpec(self.spec, self)

    @cached_property
    def roles(self) -> Sequence[Role]:
        return [JobSetRole(source, self) for source in self.jobset.jobs]

    def injected(self, role: JobSetRole, container: Container) -> dict[str, str | None]:
        return index_variable(container) if role.source.is_indexed else {}

    def identity(self, role: JobSetRole, container: Container, index: int) -> Identity:
        size = (role.count or 0) // (role.source.replicas.integer or 1)
        found = role.source.identity(None if self.owner else self.name, container, index, size)
        counts = [job.replicas.integer_or(1) for job in self.jobset.jobs]
        place = total([*counts[: self.jobset.jobs.index(role.source)], index // size if size else None])
        numbers = {"global-replicas": total(counts), "job-global-index": place}
        labels = {LABEL_PREFIX + key: str(number) for key, number in numbers.items() if number is not None}
        return found._replace(labels={**found.labels, **labels})

    @property
    def longest_name(self) -> int:
        """How long its name may be before the webhook rejects the names of its Jobs or pods."""
        limits = [
            longest_jobset_name(
                job.name or "", job.replicas.integer or 1, job.spec["completions"].integer if job.is_indexed else None
            )
            for job in self.jobset.jobs
        ]
        return min(limits, default=MAX_LABEL_LENGTH)

    def parts(self) -> Iterable[View]:
        return [self.jobset, *super().parts()]

    @property
    def addresses(self) -> Addresses | None:
        return self.jobset.addresses(self.name, {})

    @property
    def headless_service(self) -> str | None:
        network = self.spec["network"]
        return None if network["enableDNSHostnames"].value is False else network["subdomain"].text_or(self.name or "")

    @property
    def completion(self) -> Completion:
        mains = [(role, main) for role in self.roles if (main := role.main_container)]
        return self.jobset.completion(
            [PodSet(role.field["name"], role.pod, never_exits=self.cluster.runs_forever(main)) for role, main in mains]
        )

    @property
    def leftovers(self) -> str:
        return ONLY_FINISHED_PODS_STAY
