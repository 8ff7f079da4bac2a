"""A plan in words, for the terminal and for Markdown. Nothing here is escaped yet."""

import shlex
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from trainlint.kinds.argocd import IN_CLUSTER
from trainlint.kinds.pod import GPU_RESOURCES
from trainlint.source.field import Field
from trainlint.source.wording import count
from trainlint.source.writer import dump_inline

from ..differences import Difference
from ..effects import Action, Effect
from ..planner import Plan
from ..queues import Demand
from ..runs import Run

_MOST_CHANGES = 12
_WIDEST_VALUE = 72
_BAR = 20
_AMOUNTS = ("requests", "limits")
_TOTALS = {
    Action.REFUSED: "refused",
    Action.KILL: "to kill",
    Action.RERUN: "to run again",
    Action.START: "to start",
    Action.KEEP: "kept",
    Action.UPDATE: "edited in place",
    Action.WAIT: "waiting",
}


class Line(NamedTuple):
    """One changed value, in all the roles that have it."""

    label: str
    old: str
    new: str


def headline(plan: Plan) -> str:
    since = f"since {plan.commit[:8]}" if plan.commit else "in the first commit"
    parts = []
    for action, words in _TOTALS.items():
        if effects := plan.of(action):
            gpus = sum(effect.run.gpus or 0 for effect in effects)
            has_size = gpus and action in (Action.KILL, Action.RERUN, Action.START)
            parts.append(f"{len(effects)} {words}" + (f" ({count(gpus, 'GPU')})" if has_size else ""))
    if parts:
        return f"Plan {since}: {', '.join(parts)}."
    return f"No changes to any run {since}{', in what could be compared' if plan.unchecked else ''}."


def size(run: Run) -> str:
    pods = "? pods" if run.pods is None else count(run.pods, "pod")
    return f"{pods}, {'? GPUs' if run.gpus is None else count(run.gpus, 'GPU')}"


def explanation(effect: Effect) -> str:
    earlier = effect.follows
    return "; ".join(filter(None, [earlier and f"follows {earlier.title}", effect.reason]))


def changed_values(effect: Effect) -> tuple[list[Line], int]:
    """The first lines, and how many more there are."""
    if effect.follows and effect.follows.resource.api_version != effect.run.resource.api_version:
        return [Line("kind", *(f"{run.resource.api_version} {run.kind}" for run in (effect.follows, effect.run)))], 0
    groups: dict[Line, list[tuple[str, str]]] = {}
    for change in effect.changes:
        role, amount, label = _label(change.field)
        groups.setdefault(Line(label, *_values(change)), []).append((role, amount))
    lines = []
    for line, places in groups.items():
        roles, amounts = (list(dict.fromkeys(filter(None, column))) for column in zip(*places, strict=True))
        label = f"{amounts[0]}.{line.label}" if len(amounts) == 1 else line.label
        lines.append(line._replace(label=f"{label} ({', '.join(roles)})" if roles else label))
    return lines[:_MOST_CHANGES], max(len(lines) - _MOST_CHANGES, 0)


def _label(field: Field) -> tuple[str, str, str]:
    """The role, whether it is a request or a limit, and the rest of the path that a reader needs."""
    steps = list(_steps(field))
    role = amount = ""
    for index in reversed(range(len(steps) - 2)):
        if steps[index].endswith("ReplicaSpecs") or steps[index] in ("tasks", "replicatedJobs"):
            role, steps = steps[index + 1], steps[index + 2 :]
            break
    while len(steps) > 1 and steps[0] in ("spec", "template", "trainer"):
        steps = steps[1:]
    if steps[0] == "containers" and len(steps) > 2 and _is_in_only_container(field):
        steps = steps[2:]
    if len(steps) == 3 and steps[1] in _AMOUNTS:
        amount, steps = steps[1], steps[2:]
    return role, amount, ".".join(steps).removesuffix(".value")


def _steps(field: Field) -> Iterator[str]:
    if field.parent is not None:
        yield from _steps(field.parent)
        name = (field["mountPath"].string or field["name"].string) if isinstance(field.key, int) else None
        yield name or str(field.key)


def _is_in_only_container(field: Field) -> bool:
    if field.key == "containers":
        return len(field.value) == 1
    return field.parent is not None and _is_in_only_container(field.parent)


def _values(change: Difference) -> tuple[str, str]:
    """Long values are cut, so that the place where they part is still seen."""
    old, new = _text(change.before), _text(change.after)
    if old == new:  # a number has become a string
        old, new = dump_inline(change.before.value), dump_inline(change.after.value)
    is_long = max(len(old), len(new)) > _WIDEST_VALUE
    alike = next((index for index, pair in enumerate(zip_longest(old, new)) if pair[0] != pair[1]), 0)
    start = max(alike - _WIDEST_VALUE // 3, 0) if is_long else 0
    end = start + _WIDEST_VALUE
    old, new = ("..." * bool(start) + text[start:end] + "..." * (len(text) > end) for text in (old, new))
    return old, new


def _text(field: Field) -> str:
    if not field:
        return "(none)"
    if field.is_list and all(item.string is not None for item in field):
        return shlex.join(field.value)
    if field.is_map and field.value.keys() == {"name", "value"}:
        return _text(field["value"])
    return field.string or dump_inline(field.value)


def shown_queues(plan: Plan) -> Sequence[Demand]:
    return plan.queues if plan.effects or any(demand.is_quota_edited for demand in plan.queues) else ()


def queue_title(demand: Demand) -> str:
    name, system, resource, place = demand.queue
    details = [system, resource != GPU_RESOURCES[0] and resource, place != IN_CLUSTER and place]
    return f"{name} ({', '.join(detail for detail in details if detail)})"


def bar(demand: Demand) -> str:
    """Empty without a quota."""
    if demand.quota is None:
        return ""
    filled = min(-(-demand.asked * _BAR // demand.quota), _BAR) if demand.quota else _BAR * bool(demand.asked)
    return "█" * filled + "░" * (_BAR - filled)


def excess(demand: Demand) -> int:
    return 0 if demand.quota is None else max(demand.asked - demand.quota, 0)


def queue_figures(demand: Demand) -> str:
    total = count(demand.asked, "GPU") if demand.quota is None else f"{demand.asked} of {count(demand.quota, 'GPU')}"
    details = [
        demand.quota is None and "no quota in the repo",
        excess(demand) and f"{excess(demand)} over",
        demand.asked != demand.before and f"was {demand.before}",
        demand.started and f"{demand.started} for new runs",
        demand.kept and f"{demand.kept} for old runs",
        demand.unknown and f"and {count(demand.unknown, 'job')} of unknown size",
    ]
    return ", ".join([total, *(detail for detail in details if detail)])
