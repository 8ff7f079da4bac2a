"""Checks references to Volcano's queues."""

from collections.abc import Iterator

from trainlint.kinds.index import grouped
from trainlint.kinds.job import Job
from trainlint.kinds.volcano import QUEUE_ANNOTATION, Queue, VolcanoJob
from trainlint.kinds.volcano.features import QUEUE_HIERARCHY
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.pods import may_need_a_scheduler
from trainlint.lint.premises.units import may_have_quotas
from trainlint.policies._fixes import correct_to, set_to
from trainlint.policies._neighbours import neighbours
from trainlint.policies.topics import VOLCANO
from trainlint.project.elsewhere import is_made_elsewhere, may_be_made_elsewhere
from trainlint.source.field import Field
from trainlint.util.suggest import misspelt

_BUILT_IN = ("default", "root")


@VOLCANO.rule(id="queue-takes-no-jobs", severity=Severity.ERROR, summary="Job names a Volcano queue that has children")
def queue_takes_no_jobs(job: VolcanoJob) -> Iterator[Finding]:
    """From 1.11 Volcano's queues form a tree, and the webhook takes jobs only for its leaves: not for `root`, and not
    for a queue that is another's `parent`.

    Source: volcano-sh/volcano pkg/webhooks/admission/jobs/validate/admit_job.go@v1.15.1

    Example:
          # base: volcano-job
          spec:
        -   queue: root
        +   queue: research
    """
    name = job.spec["queue"]
    if not job.is_validated:
        return
    queue = job.lookup(Queue, name.text_or(job.DEFAULT_QUEUE))
    if not job.has(QUEUE_HIERARCHY):
        if name.value == "root" and not queue:
            message = f"Volcano {job.release} makes no queue root; unless the cluster has one, the job is rejected"
            yield Finding(message, Label(name), severity=Severity.WARNING)
        return
    children = queue.children if queue else ()
    if name.value == "root" or children:
        yield Finding(
            f"the queue {name.value or job.DEFAULT_QUEUE} is not a leaf, "
            f"so the webhook of Volcano {job.release} rejects the job",
            Label(name, "name a queue without children"),
            [Label(child.spec["parent"], f"{child.name} is its child") for child in children[:3]],
        )


def _unused_queue(job: Job) -> str | None:
    """Returns the project's only queue if no job names it, which is what a rename leaves behind."""
    names = {queue.name for queue in job.cluster.all(Queue)} - set(_BUILT_IN)
    if len(names) != 1 or names & grouped(job.cluster, Job, _queue_names).keys():
        return None
    return names.pop()


def _queue_names(job: Job) -> list[str | None]:
    return [job.gang.queue.text] if job.gang and job.gang.queue else []


def _longer_name(job: Job, name: str) -> str | None:
    """Returns a queue beside the job whose name adds a word to this one, as after a split of the queue."""
    names = (queue.name or "" for queue in neighbours(job, Queue))
    return next((other for other in names if other.startswith(f"{name}-")), None)


def _queue_typo(owner: Job | Queue, name: Field, effect: str) -> Iterator[Finding]:
    if not name.text or name.text in _BUILT_IN or owner.cluster.find(Queue, name.text):
        return
    known = (queue.name for queue in owner.cluster.all(Queue) if queue.name and queue is not owner)
    meant = misspelt(name.text, known)
    is_made = is_made_elsewhere if meant else may_be_made_elsewhere
    meant = meant or ((_unused_queue(owner) or _longer_name(owner, name.text)) if isinstance(owner, Job) else None)
    if meant and not is_made(owner, Queue, name.text):
        yield Finding(
            f"the project has a queue {meant} but none called {name.text}; unless the cluster has it, {effect}",
            Label(name, f"did you mean {meant}?"),
            fix=correct_to(name, meant),
        )


@VOLCANO.rule(
    id="misspelt-volcano-queue",
    severity=Severity.WARNING,
    summary="Job's queue looks like a typo",
    when=may_have_quotas,
)
def misspelt_volcano_queue(job: Job) -> Iterator[Finding]:
    """Volcano's webhook rejects a job or a PodGroup whose queue does not exist. Queues often belong to another
    repository, so a name is reported only if the project holds a queue that is spelled almost alike, one beside the
    job whose name adds a word, or a single queue that no job uses.

    Source: volcano-sh/volcano pkg/webhooks/admission/jobs/validate/admit_job.go@v1.15.1

    Example:
          apiVersion: scheduling.volcano.sh/v1beta1
          kind: Queue
          metadata: {name: research}
          spec: {weight: 1}
          ---
          # base: volcano-job
          spec:
        -   queue: reserach
        +   queue: research
    """
    if job.gang and job.gang.queue:
        effect = "Volcano's webhook rejects the job" if job.gang.is_validated else "the job's gang is never admitted"
        yield from _queue_typo(job, job.gang.queue, effect)


@VOLCANO.rule(id="misspelt-parent-queue", severity=Severity.WARNING, summary="Queue's parent looks like a typo")
def misspelt_parent_queue(queue: Queue) -> Iterator[Finding]:
    """From 1.11 Volcano's webhook rejects a queue whose `parent` does not exist. A name is reported only if the project
    holds a queue that is spelled almost alike.

    Source: volcano-sh/volcano pkg/webhooks/admission/queues/validate/validate_queue.go@v1.15.1

    Example:
          apiVersion: scheduling.volcano.sh/v1beta1
          kind: Queue
          metadata: {name: research}
          spec: {weight: 1}
          ---
          apiVersion: scheduling.volcano.sh/v1beta1
          kind: Queue
          metadata: {name: vision}
        - spec: {parent: reserach}
        + spec: {parent: research}
    """
    if queue.has(QUEUE_HIERARCHY):
        yield from _queue_typo(queue, queue.spec["parent"], "Volcano's webhook rejects this queue")


@VOLCANO.rule(
    id="queue-annotation-ignored",
    severity=Severity.WARNING,
    summary="Volcano queue is named where nothing reads it",
    when=may_need_a_scheduler,
)
def queue_annotation_ignored(job: Job) -> Iterator[Finding]:
    """The annotation `scheduling.volcano.sh/queue-name` is for pods without a PodGroup of their own. A Volcano Job
    takes its queue from `spec.queue` alone, and a Training Operator job from `runPolicy.schedulingPolicy.queue`.
    Trainer reads the annotation from the JobSet's template, not from a TrainJob's own metadata.

    Source: volcano-sh/volcano pkg/controllers/job/job_controller_actions.go@v1.15.1;
    kubeflow/trainer pkg/controller.v1/common/job.go@v1.9.4, pkg/runtime/framework/plugins/volcano@v2.3.0

    Example:
          # base: volcano-job
          metadata:
            name: bert
        -   annotations: {scheduling.volcano.sh/queue-name: research}
          spec:
        +   queue: research
            tasks:
              - name: worker
    """
    gang = job.gang
    if not gang or gang.queue is None or gang.queue or gang.reads_queue_annotation:
        return
    holders = [job.metadata, *(pod.metadata for pod in job.pods if gang.overwrites_annotations)]
    names = [metadata["annotations"][QUEUE_ANNOTATION] for metadata in holders]
    if name := next((name for name in names if name.text not in (None, VolcanoJob.DEFAULT_QUEUE)), None):
        place = "the template of its runtime" if job.PARTIAL_PODS else gang.queue.dotted
        yield Finding(
            f"nothing reads this annotation of a {job.kind}, so it runs in the queue default, not in {name.text}",
            Label(name, f"belongs in {place}", on_key=True),
            fix=None if job.PARTIAL_PODS else set_to(gang.queue, name.text),
        )
