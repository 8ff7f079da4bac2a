"""Kubernetes' own kinds that rules look at."""

import re
from collections.abc import Iterable, Sequence, Set
from functools import cached_property
from typing import ClassVar

from trainlint.source.field import Field

from ..facts import Identity
from ..failures import BACKOFF_LIMIT, ONLY_FINISHED_PODS_STAY, Failures, of_batch_job
from ..job import Job, Role, Scheduled
from ..kueue import MIN_PARALLELISM_ANNOTATION, QUEUE_LABEL
from ..pod import Container, Pod, Workload
from ..resource import Kind, Resource, View
from ..rewrites import Rewrite
from ..runnable import Immutable, KueueIntegration, under
from ..status import Conditions
from ..targets import Releases
from ..webhooks import WebhookEndpoint

SCHEDULING_FIELDS = (
    *under("metadata", "labels", "annotations"),
    *under("spec", "nodeSelector", "tolerations", "schedulingGates"),
)
"""The fields of a pod template that a queueing system changes while a Job is suspended."""
SETS_UP_RANKS = (
    r"torchrun|torch\.distributed|accelerate launch|MASTER_ADDR|WORLD_SIZE"
    r"|\bdeepspeed (?:--(?:num|host|no_ssh|master|node|include|module)|\S+\.py)"  # and not `pip install deepspeed`
)
_TRAINS = rf"{SETS_UP_RANKS}|\bNCCL_|(?:train|fine_?tune)\w{{0,60}}\.(?:py|sh)\b"
_IS_NO_JOB = r"\bserve\b|_server\b|\bmpirun |horovodrun"
"""A server, or a launcher whose ranks run in other Pods."""
DEFAULT_CLASS = "storageclass.kubernetes.io/is-default-class"
INDEX_VARIABLE = "JOB_COMPLETION_INDEX"
INDEX_LABEL = "batch.kubernetes.io/job-completion-index"


def index_variable(container: Container) -> dict[str, str | None]:
    """Returns what the controller of an indexed Job appends to `env`. It keeps a container's own value."""
    return {} if INDEX_VARIABLE in container.env else {INDEX_VARIABLE: None}


def identity_in_job(name: str | None, container: Container, index: int | None) -> Identity:
    """Returns what the Job of that name tells a pod. `index` is None unless the Job is indexed."""
    labels = {"job-name": name, "batch.kubernetes.io/job-name": name}
    if index is None:
        return Identity(labels=labels)
    variables = dict.fromkeys(index_variable(container), str(index))
    return Identity(name and f"{name}-{index}", variables, labels | {INDEX_LABEL: str(index)})


def longest_seconds_of_job(spec: Field, pod: Field) -> int | None:
    """Returns the bound of a Job's time: its own deadline, else its pods' for each batch and each retry."""
    parallelism = spec["parallelism"].integer or 1
    batches = -(-(spec["completions"].integer or parallelism) // parallelism)
    of_a_pod, retries = pod["activeDeadlineSeconds"].integer, spec["backoffLimit"].integer_or(BACKOFF_LIMIT)
    if per_index := spec["backoffLimitPerIndex"]:
        retries = per_index.integer and per_index.integer * batches
    if any(rule["action"].value == "Ignore" for rule in spec["podFailurePolicy"]["rules"]):
        retries = None  # such a failure uses none
    by_pods = of_a_pod * (batches + retries) if of_a_pod and retries is not None else None
    return spec["activeDeadlineSeconds"].integer or by_pods


def builtin(group: str, name: str, cluster_scoped: bool = False) -> Kind:
    return Kind(group, name, "kubernetes", {"v1": Releases()}, cluster_scoped)


class Namespace(Resource):
    KIND = builtin("", "Namespace", cluster_scoped=True)


class Service(Resource):
    KIND = builtin("", "Service")


class ConfigMap(Resource):
    KIND = builtin("", "ConfigMap")


class Secret(Resource):
    KIND = builtin("", "Secret")


class ServiceAccount(Resource):
    KIND = builtin("", "ServiceAccount")


class LimitRange(Resource):
    KIND = builtin("", "LimitRange")


class ResourceQuota(Resource):
    KIND = builtin("", "ResourceQuota")


class PersistentVolumeClaim(Resource):
    KIND = builtin("", "PersistentVolumeClaim")


class PersistentVolume(Resource):
    KIND = builtin("", "PersistentVolume", cluster_scoped=True)


class StorageClass(Resource):
    KIND = builtin("storage.k8s.io", "StorageClass", cluster_scoped=True)


class PriorityClass(Resource):
    KIND = builtin("scheduling.k8s.io", "PriorityClass", cluster_scoped=True)


class CustomResourceDefinition(Resource):
    KIND = builtin("apiextensions.k8s.io", "CustomResourceDefinition", cluster_scoped=True)

    @property
    def conversion_webhook(self) -> WebhookEndpoint | None:
        conversion = self.spec["conversion"]
        return WebhookEndpoint(conversion["webhook"], self) if conversion["strategy"].value == "Webhook" else None

    def parts(self) -> Iterable[View]:
        return [call] if (call := self.conversion_webhook) else []


class BarePod(Workload):
    KIND = builtin("", "Pod")
    KEEPS_NAMES = True

    @cached_property
    def pods(self) -> list[Pod]:
        return [Pod(self.field, self)]

    @cached_property
    def job(self) -> Job | None:
        """None unless it shows a training. Most Pods with accelerators serve a model, or wait for someone to log in."""
        containers = self.pods[0].containers
        text = " ".join(word for container in containers for word in (container.command_line, *container.env))
        trains = re.search(_TRAINS, text) and not re.search(_IS_NO_JOB, text)
        if not trains or self.metadata["ownerReferences"] or not any(box.may_have_devices for box in containers):
            return None
        from .training_pod import TrainingPod

        return TrainingPod(self.field, self.cluster, self)

    def parts(self) -> Iterable[View]:
        return [*super().parts(), *([self.job] if self.job else [])]


class Controller(Workload):
    """Keeps pods of one template running."""

    @property
    def is_training(self) -> bool:
        return False

    @cached_property
    def pods(self) -> list[Pod]:
        return [Pod(self.spec["template"], self)]


class Deployment(Controller):
    KIND = builtin("apps", "Deployment")


class StatefulSet(Controller):
    KIND = builtin("apps", "StatefulSet")

    @property
    def supplied_volumes(self) -> Set[str]:
        return {claim["metadata"]["name"].string or "" for claim in self.spec["volumeClaimTemplates"]}


class DaemonSet(Controller):
    KIND = builtin("apps", "DaemonSet")


class ReplicaSet(Controller):
    KIND = builtin("apps", "ReplicaSet")


class BatchRole(Role):
    @property
    def batch_spec(self) -> Field:
        return self.field

    @property
    def failures(self) -> Failures:
        return of_batch_job(self.field, self.pod.spec["restartPolicy"].text)

    @property
    def longest_seconds(self) -> int | None:
        return longest_seconds_of_job(self.field, self.pod.spec)


class BatchJob(Job):
    KIND = builtin("batch", "Job")
    TTL = ("ttlSecondsAfterFinished",)
    SUSPEND = ("suspend",)
    DEADLINE = ("activeDeadlineSeconds",)
    ROLE_PATHS = ("",)
    KUEUE = KueueIntegration("batch/job", is_elastic=True)
    STATUS = Conditions("Complete")
    IMMUTABLE = (
        Immutable(
            ("template", "selector", "completionMode", "podFailurePolicy", "backoffLimitPerIndex", "successPolicy"),
            "the API server",
            but_while_suspended=under("template", *SCHEDULING_FIELDS, "spec.affinity.nodeAffinity"),
        ),
    )
    STORED_DEFAULTS: ClassVar = {"completionMode": "NonIndexed", "completions": 1}
    EDITABLE_WHILE_SUSPENDING = False
    IS_SELF_CONTAINED = False

    @cached_property
    def roles(self) -> Sequence[Role]:
        parallelism = self.spec["parallelism"]
        count, completions = parallelism.integer_or(1), self.spec["completions"].integer
        if count is not None and completions is not None:
            count = min(count, completions)
        return [BatchRole(self.spec, self, "job", parallelism, count, self.spec["template"])]

    @property
    def is_indexed(self) -> bool:
        return bool(self.spec["completionMode"].value == "Indexed")

    def injected(self, role: Role, container: Container) -> dict[str, str | None]:
        return index_variable(container) if self.is_indexed else {}

    def identity(self, role: Role, container: Container, index: int) -> Identity:
        return identity_in_job(None if self.owner else self.name, container, index if self.is_indexed else None)

    @property
    def rewrites(self) -> Iterable[Rewrite]:
        parallelism = self.spec["parallelism"]
        if parallelism and self.labels[QUEUE_LABEL] and self.annotations[MIN_PARALLELISM_ANNOTATION]:
            cause = "Kueue lowers parallelism if it admits the job in part"
            advice = "have Argo CD ignore it, as `trainlint argocd` does"
            yield Rewrite(cause, "its webhook", [parallelism], advice, survives_server_side=False, is_drift=True)

    @property
    def immutable_fields(self) -> Iterable[Immutable]:
        """An indexed Job may be resized, if both counts change together."""
        return self.IMMUTABLE if self.is_indexed else (*self.IMMUTABLE, Immutable(("completions",), "the API server"))

    @property
    def addresses(self) -> None:
        return None

    def needs_cluster_dns(self, role: Role) -> bool:
        return bool(role.pod.spec["subdomain"])

    @property
    def leftovers(self) -> str:
        return ONLY_FINISHED_PODS_STAY


class ScheduledBatchJob(Scheduled, BatchJob):
    """The Job that a CronJob makes at each tick."""


class BatchCronJob(Workload):
    KIND = builtin("batch", "CronJob")

    @cached_property
    def job(self) -> BatchJob:
        return ScheduledBatchJob(self.spec["jobTemplate"], self.cluster, self)

    @property
    def pods(self) -> list[Pod]:
        return self.job.pods

    def parts(self) -> Iterable[View]:
        return [self.job] if self.job.spec.is_map else []
