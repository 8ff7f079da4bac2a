"""The placeholders in a trial's template."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from trainlint.source.field import Field
from trainlint.source.scalars import Dialect, resolve
from trainlint.source.values import Map, Seq

_START = "${trialParameters."
_NUMBERS = frozenset(
    "replicas parallelism completions backoffLimit activeDeadlineSeconds ttlSecondsAfterFinished numNodes "  # noqa: SIM905
    "slotsPerWorker minReplicas maxReplicas maxRestarts nProcPerNode minAvailable maxRetry containerPort "
    "terminationGracePeriodSeconds runAsUser runAsGroup fsGroup".split()
)


class Use(NamedTuple):
    """A placeholder in a template."""

    name: str
    field: Field
    """The string that holds it, or the entry whose key does."""

    @property
    def is_in_number(self) -> bool:
        holder = self.field.parent
        is_free_text = holder is not None and holder.key in ("labels", "annotations", "nodeSelector")
        return self.field.key in _NUMBERS and not is_free_text

    @property
    def is_in_quantity(self) -> bool:
        holder = self.field.parent
        return self.field.key == "sizeLimit" or (holder is not None and holder.key in ("limits", "requests"))


def texts_in(field: Field, part: str) -> Iterator[tuple[str, Field]]:
    """The keys and strings that hold `part`."""
    for text in (field.key, field.value):
        if isinstance(text, str) and part in text:
            yield text, field
    if isinstance(field.value, dict | list):
        for child in field if field.is_list else (child for _, child in field.entries()):
            yield from texts_in(child, part)


def uses_in(template: Field) -> Iterator[Use]:
    for text, field in texts_in(template, _START):
        yield from (Use(name, field) for name in re.findall(r"\$\{trialParameters\.([^\n}]{1,253})\}", text))


def filled(template: Field, uses: list[Use], samples: Mapping[str, str], is_text: bool) -> Any:
    """The template's value, with a sample in each scalar that is one placeholder and nothing else.

    Longer strings stay unknown, so that no fix rewrites a command with a sample in it. In a template that `is_text`,
    Katib fills in before it parses, so an unquoted placeholder can become a number.
    """
    value, depth = template.value, len(template.path)
    for use in uses:
        if use.name in samples and use.field.value == f"{_START}{use.name}}}":
            is_plain = is_text and use.field.origin.written.startswith("$")
            sample = resolve(samples[use.name], Dialect.KUBECTL) if is_plain else samples[use.name]
            value = _updated(value, use.field.path[depth:], sample)
    return value


def _updated(holder: Any, path: tuple[Any, ...], value: Any) -> Any:
    if not path:
        return value
    return (
        holder.updated(path[0], _updated(holder[path[0]], path[1:], value)) if isinstance(holder, Map | Seq) else holder
    )
