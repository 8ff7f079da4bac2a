"""Templates in which only one of two equal counts is filled in."""

from collections.abc import Iterator

from trainlint.kinds.job import Role
from trainlint.kinds.pod import Container
from trainlint.launch.hosts import is_loopback
from trainlint.launch.launchers import NodeLauncher, trainer_of
from trainlint.launch.launchers.base import Reason
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.pods import has_unfilled_count
from trainlint.policies._words import label
from trainlint.policies.topics import LAUNCHERS
from trainlint.source.field import Field
from trainlint.source.placeholders import has_placeholder
from trainlint.source.words import Word

_NODE_COUNTS = ("NNODES", "N_NODES", "NUM_NODES")


@LAUNCHERS.rule(
    id="count-not-templated",
    severity=Severity.WARNING,
    summary="One of two equal counts is a placeholder",
    when=has_unfilled_count,
)
def count_not_templated(role: Role) -> Iterator[Finding]:
    """A device's request must equal its limit, and a launcher's node count the job's pods. If one is a placeholder and
    the other a number, the template works for only one value. So does one that gives all pods the rank 0, or has them
    meet at localhost.

    Source: https://github.com/aws-samples/awsome-distributed-training/commit/dcb2d6b

    Example:
          # base: batch-job at spec.template.spec.containers[0]
          resources:
            requests: {nvidia.com/gpu: "${GPUS}"}
        -   limits: {nvidia.com/gpu: 1}
        +   limits: {nvidia.com/gpu: "${GPUS}"}
    """
    if not (container := role.main_container):
        return
    resources = container.field["resources"]
    for name, request in resources["requests"].entries():
        for filled, fixed in ((request, resources["limits"][name]), (resources["limits"][name], request)):
            if "/" in name and _is_filled_in(filled) and fixed.integer:
                message = f"the request and the limit of {name} must be equal, but only one is filled in"
                yield Finding(message, Label(fixed, f"write {filled.value}"), [Label(filled)])
    if _is_filled_in(role.replicas) and (nodes := _written_node_count(role, container)):
        message = f"the number of {role.name} pods is filled in, but the training always counts on {nodes.text}"
        yield Finding(message, label(nodes, "fill this in too"), [Label(role.replicas)])
    elif _is_filled_in(role.replicas) and (reason := _for_one_pod(role)):
        message = f"the number of {role.name} pods is filled in, but with more than one {reason.text}"
        yield Finding(message, label(reason.word, "works for one pod only"), [Label(role.replicas)])


def _for_one_pod(role: Role) -> Reason | None:
    run = trainer_of(role)
    if not isinstance(run, NodeLauncher) or run.command.is_conditional or run.nodes or run.isolation:
        return None
    if not run.flag("nnodes", "num-machines") or not run.shows_all_flags:
        return None
    # What is written in place of a variable may be a default that goes unused.
    rank, address = run.flag("node-rank", "machine-rank"), run.address
    if rank and rank.written.strip("'\"").isdecimal() and run.backend == "static":
        return Reason(rank, "they all have the same rank")
    if is_loopback(run.endpoint[0]) and not (address and address.written.lstrip('"').startswith("$")):
        is_shown = address or not (role.job.IS_ONE_WORLD or "PET_MASTER_ADDR" in role.injected(run.container))
        return Reason(address or run.word, "each looks for the others on itself") if is_shown else None
    return None


def _is_filled_in(field: Field) -> bool:
    return has_placeholder(field.string or "")


def _written_node_count(role: Role, container: Container) -> Word | None:
    run = trainer_of(role)
    flag = run.flag("nnodes", "num-machines") if run else None
    variables = (Word.of(entry["value"]) for name, entry in container.env.items() if name in _NODE_COUNTS)
    return next((word for word in (flag, *variables) if word and word.source.written and (word.integer or 0) > 1), None)
