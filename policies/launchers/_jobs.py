"""What several rules ask of a job's launch, and how they show it."""

from trainlint.kinds.job import Job
from trainlint.launch.launchers import Launch, NodeLauncher, surely_runs, trainer_of, ways_to_train
from trainlint.launch.model import launch_of, works_beside_the_ranks
from trainlint.launch.worlds import Fault, Problem
from trainlint.lint import Finding, Fix, Label, Severity
from trainlint.policies._words import add_flags, label
from trainlint.util.text import pluralize


def faults(job: Job, problem: Problem) -> list[Fault]:
    """Returns the faults of one kind, once for each place. A job whose size is itself a mistake has none."""
    found = [fault for fault in launch_of(job).faults if fault.problem is problem] if job.has_settled_size else []
    words = [fault.word or fault.launch.word for fault in found]
    return list({(word.field.path, word.start): fault for word, fault in zip(words, found, strict=True)}.values())


def report(fault: Fault, message: str, hint: str, fix: Fix | None = None) -> Finding:
    """Returns the finding for a fault. It is a warning where the program's own code may change the outcome."""
    run, word = fault.launch, fault.word
    is_sure = fault.is_sure and (not isinstance(run, NodeLauncher) or run.IS_SURE)
    at = label(word if word and word.source.written else run.word, hint)
    return Finding(message, at, [], fix, None if is_sure else Severity.WARNING)


def sole_runs(job: Job) -> list[NodeLauncher]:
    """Returns the launcher of each role that surely starts just one, in a job whose pods may form a group."""
    if job.pod_count == 1 and not job.IS_ONE_WORLD:
        return []
    runs = (trainer_of(role) for role in job.roles if role.count and len(ways_to_train(role)) < 2)
    sure = (run for run in runs if isinstance(run, NodeLauncher) and surely_runs(run))
    return [run for run in sure if not works_beside_the_ranks(run)]


def is_one_world(run: NodeLauncher) -> bool:
    """Returns whether the kind or its variables show that the job's pods are meant to train together."""
    counts = (run.command.variables.get(name) for name in ("PET_NNODES", "PL_TRAINER_NUM_NODES"))
    is_told = any(count and (count.integer or 0) > 1 for count in counts)
    return run.role.job.IS_ONE_WORLD or is_told or "PET_NNODES" in run.role.injected(run.container)


def gpu_labels(job: Job) -> list[Label]:
    """Shows the GPUs of the first roles, each at its count of pods."""
    return [Label(role.replicas, pluralize(role.gpus, "GPU")) for role in job.roles if role.gpus and role.replicas][:5]


def lacks_flags(run: Launch, flags: str, message: str, *related: Label) -> Finding:
    """Returns a finding whose fix gives the launcher these flags."""
    fix = add_flags([(run.command, run.word, flags.split())], f"add {flags}")
    return Finding(message, label(run.word, f"add {flags}"), related, fix)
