"""Settings of torchrun's rendezvous that it accepts, and that do not do what they seem to."""

from collections.abc import Iterator
from itertools import pairwise

from trainlint.kinds.job import Job
from trainlint.launch.launchers import Accelerate, NodeLauncher, Torchrun, launches
from trainlint.lint import Finding, Severity
from trainlint.lint.premises.commands import has_launcher
from trainlint.policies._words import label
from trainlint.policies.topics import LAUNCHERS
from trainlint.source.words import Word


@LAUNCHERS.rule(
    id="ineffective-rendezvous-setting",
    severity=Severity.WARNING,
    summary="Setting does not fit torchrun's rendezvous",
    when=has_launcher,
)
def ineffective_rendezvous_setting(job: Job) -> Iterator[Finding]:
    """The static rendezvous, which is the default, always waits for the most nodes of a range. `c10d` takes
    `join_timeout`, and ignores `timeout`. In a shared etcd, jobs without an `--rdzv-id` all have the id `none`.

    In either, rank 0 hands out its own host name. The pods of a Job resolve by that only with a `subdomain`.

    Source: pytorch/pytorch torch/distributed/elastic/rendezvous; https://github.com/pytorch/pytorch/issues/82160,
    https://github.com/pytorch/pytorch/issues/150532

    Example:
          # base: batch-job at spec.template.spec.containers[0]
        - command: [torchrun, --rdzv_backend=c10d, --rdzv_conf=timeout=1800, train.py]
        + command: [torchrun, --rdzv_backend=c10d, --rdzv_conf=join_timeout=1800, train.py]
    """
    for run in launches(job, Torchrun):
        nodes, options, backend = run.flag("nnodes"), run.flag("rdzv-conf"), run.flag("rdzv-backend")
        keys = {item.partition("=")[0].strip() for item in (options.text or "").split(",")} if options else set()
        if nodes and run.nodes and run.nodes[0] < run.nodes[1] and run.backend == "static":
            message = f"the static rendezvous is not elastic, so torchrun always waits for {run.nodes[1]} nodes"
            yield Finding(message, label(nodes, "needs --rdzv_backend=c10d"))
        elif options and run.backend == "c10d" and "timeout" in keys and "join_timeout" not in keys:
            yield Finding("c10d ignores timeout, and waits 10 minutes", label(options, "write join_timeout"))
        elif (store := backend or _of_a_shared_store(run)) and _is_etcd_without_id(store, run):
            message = "without --rdzv_id, this run shares its state in etcd with every other, and finds it closed"
            yield Finding(message, label(store, "give the run an id"))
        elif backend and _hands_out_unknown_name(run):
            message = "rank 0 hands out its host name, which the other pods cannot resolve, so they time out"
            yield Finding(message, label(backend, "add --local_addr with the pod's IP, or give the pods a subdomain"))


def _of_a_shared_store(run: Torchrun) -> Word | None:
    """Returns the backend that a controller sets, if it is in another namespace. One beside the job may be its own."""
    endpoint = run.setting("rdzv-endpoint")
    return run.setting("rdzv-backend") if endpoint and "." in (endpoint.text or "") else None


def _is_etcd_without_id(backend: Word, run: Torchrun) -> bool:
    return backend.spelling.startswith("etcd") and not run.setting("rdzv-id")


def _hands_out_unknown_name(run: Torchrun) -> bool:
    job, spec = run.role.job, run.role.pod.spec
    may_have_peers = run.nodes and run.nodes[1] > 1 and not run.isolation
    if run.backend in ("static", None) or not may_have_peers or run.setting("local-addr"):
        return False
    has_names = any(spec[key] for key in ("subdomain", "hostNetwork", "hostname", "hostAliases"))
    is_bare = "job-name" in job.identity(run.role, run.container, 0).labels and not job.addresses
    is_edited = run.container_mentions("/etc/hosts") or "MASTER_ADDR=" in run.command.line
    return is_bare and job.component == "kubernetes" and (run.role.count or 0) > 1 and not has_names and not is_edited


@LAUNCHERS.rule(
    id="launchers-share-port", severity=Severity.WARNING, summary="Two launchers listen on one port", when=has_launcher
)
def launchers_share_port(job: Job) -> Iterator[Finding]:
    """The containers of a pod share its ports. Of two trainings that run at once with the same master port, the second
    stops with "address already in use", or joins the first.

    Source: https://github.com/meta-llama/llama-cookbook/issues/186

    Example:
          # base: batch-job at spec.template.spec.containers[0]
        - command: [bash, -ec, torchrun --master_port=29500 a.py & torchrun --master_port=29500 b.py]
        + command: [bash, -ec, torchrun --master_port=29500 a.py & torchrun --master_port=29501 b.py]
    """
    runs = [run for run in launches(job, NodeLauncher) if _listens(run) and not run.command.is_conditional]
    for first, second in pairwise(runs):
        if first.role is not second.role or first.flag("standalone") or first.endpoint != second.endpoint:
            continue
        if first.rank != second.rank:  # they are two nodes of one group
            continue
        position, port = first.command.position, first.endpoint[1]
        is_forked = position is not None and position.step.operator == "&"
        if is_forked and second.command.in_shell:
            is_forked = "wait" not in first.command.script_text[first.word.start : second.word.start]
        if port not in (None, "0") and (is_forked or first.container is not second.container):
            yield Finding(
                f"both launchers listen on port {port}, so the second fails",
                label(second.flag("master-port", "main-process-port") or second.word, "give it another port"),
                [label(first.word, "runs at the same time")],
            )


def _listens(run: NodeLauncher) -> bool:
    """accelerate starts a single process by itself, with no rendezvous."""
    return bool(run.FLAGS) and not (isinstance(run, Accelerate) and run.processes == 1 and run.nodes == (1, 1))
