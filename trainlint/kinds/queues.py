"""The queue that a job waits in, whatever its kind and the queueing system."""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from typing import Literal, NamedTuple

from trainlint.source.field import Field
from trainlint.util.cache import cached_on_owner

from .claims import GPU_CLASSES
from .job import Job
from .kueue import QUEUE_LABEL, ClusterQueue, LocalQueue
from .kueue.configuration import quota_name
from .kueue.features import DEFAULT_LOCAL_QUEUE
from .pod import Pod, is_gpu
from .volcano import Queue
from .volcano.scheduling import DEVICE_CLASS_PREFIX


class QueueRef(NamedTuple):
    system: Literal["volcano", "kueue"]
    name: str | None
    """The queue's name, or None if it is unknown."""
    field: Field
    """Where the name is, or would be, written."""
    job: Job

    @property
    def quota(self) -> Queue | ClusterQueue | None:
        """The resource that holds the queue's quota, if the project has it."""
        if self.system == "volcano":
            return self.job.lookup(Queue, self.name)
        return cluster_queue_of(self.job)


def queue_of(job: Job) -> QueueRef | None:
    """Kueue admits a job before any scheduler sees it, so its queue comes first."""
    return kueue_queue_of(job) or volcano_queue_of(job)


@cached_on_owner
def kueue_queue_of(job: Job) -> QueueRef | None:
    """From 0.12 a job without the label goes to its namespace's LocalQueue `default`, if there is one."""
    queued = job.queued
    integration = queued.kueue_integration
    if not integration:
        return None
    label = queued.labels[QUEUE_LABEL]
    if label.value:
        return QueueRef("kueue", label.text, label, job)
    if job.namespace and DEFAULT_LOCAL_QUEUE.is_in(job.targets) and integration.enabled.holds(job.targets["kueue"]):
        defaults = job.cluster.find(LocalQueue, "default", job.namespace)
        if any(queue.namespace == job.namespace for queue in defaults):
            return QueueRef("kueue", "default", label, job)
    return None


def cluster_queue_of(job: Job) -> ClusterQueue | None:
    reference = kueue_queue_of(job)
    local = job.lookup(LocalQueue, reference.name) if reference else None
    return local.cluster_queue if local else None


def volcano_queue_of(job: Job) -> QueueRef | None:
    gang = job.gang
    if not gang or gang.queue is None or not (gang.queue.value or gang.default_queue):
        return None
    return QueueRef("volcano", gang.queue.text if gang.queue.value else gang.default_queue, gang.queue, job)


def volcano_amounts(pod: Pod) -> dict[str, Decimal]:
    """Returns what a Volcano queue is charged for one pod: its requests and its claimed devices."""
    return pod.requests | {DEVICE_CLASS_PREFIX + name: Decimal(count) for name, count in pod.claimed_devices.items()}


def gpus_by_resource(pod_counts: Iterable[tuple[Pod, int | None]]) -> Counter[str]:
    """Returns the GPUs of each type as a queue counts them, as far as they are known."""
    found: Counter[str] = Counter()
    for pod, number in pod_counts:
        pods = max(number or 0, 0)
        for name, amount in pod.requests.items():
            if is_gpu(name):
                found[name] += int(amount) * pods
        for device_class, count in pod.claimed_devices.items():
            if device_class in GPU_CLASSES:
                found[quota_name(pod.owner, device_class) or device_class] += count * pods
    return +found
