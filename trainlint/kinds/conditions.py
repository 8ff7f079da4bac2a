"""Evaluates the conditions of a known defect.

    spec.suspend                      the field is written
    spec.suspend ~ true               its text matches a regular expression as a whole; `!~` is the opposite
    role.numOfHosts > 1               it is a greater number
    no spec.suspend ~ true            no such field is there, nor one whose value is unknown
    spec.a or no spec.b               either holds

A path starts at the resource, or at one of these. The first three stand for the same role in all conditions.

    role, replicas, pod               a role, its count and its pod template
    beside                            the map that holds the field which the first condition found
    runtime                           the runtime of a TrainJob
    kueue                             the label that names the job's queue, if Kueue manages the job
    flavor, check                     each ResourceFlavor and AdmissionCheck of its ClusterQueue

A step is a key, an index, or `[a.key/with-dots]`. `*` in it is a wildcard, and `**` is each string at any depth.
"""

import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cache
from typing import NamedTuple

from trainlint.source.field import Field

from .job import Job, Role
from .resource import Resource

_OF_A_ROLE = ("role", "replicas", "pod")


class _Test(NamedTuple):
    is_negated: bool
    steps: list[str]
    operator: str
    operand: str

    def passes(self, field: Field) -> bool:
        value = field.value
        if value is None or not self.operator:
            return value is not None
        if field.string and field.text is None and "**" not in self.steps:
            return self.is_negated
        if self.operator == ">":
            return field.integer is not None and field.integer > int(self.operand)
        if isinstance(value, dict | list):
            return False
        text = str(value).lower() if isinstance(value, bool) else str(value)
        return bool(re.fullmatch(self.operand, text, re.DOTALL)) == (self.operator == "~")


@cache
def _tests(condition: str) -> list[_Test]:
    tests = []
    for text in condition.split(" or "):
        path, operator, operand, *_ = *text.removeprefix("no ").split(" ", 2), "", ""
        steps = [step.strip("[]") for step in re.findall(r"\[.*?\]|[^.[]+", path)]
        tests.append(_Test(text.startswith("no "), steps, operator, operand))
    return tests


def fields_meeting(conditions: Sequence[str], resource: Resource) -> Iterator[Field]:
    """Yields each field that the first condition finds, where the others hold too."""
    first, *others = map(_tests, conditions)
    reads_roles = any(test.steps[0] in _OF_A_ROLE for tests in (first, *others) for test in tests)
    for role in resource.roles if reads_roles and isinstance(resource, Job) else [None]:
        for field in (field for test in first for field in _found(test, resource, role)):
            if all(any(_holds(test, resource, role, field) for test in tests) for tests in others):
                yield field


def _holds(test: _Test, resource: Resource, role: Role | None, first: Field) -> bool:
    return bool(_found(test, resource, role, first.parent)) != test.is_negated


def _found(test: _Test, resource: Resource, role: Role | None, beside: Field | None = None) -> list[Field]:
    start, *steps = test.steps
    fields = [beside] if start == "beside" and beside else _starts(start, resource, role)
    for step in steps:
        fields = [inner for field in fields for inner in _step(field, step)]
    return list(filter(test.passes, fields))


def _step(field: Field, step: str) -> list[Field]:
    if step == "**":
        return list(field.strings(bool))
    if "*" in step:
        return [*field, *(value for key, value in field.entries() if fnmatchcase(str(key), step))]
    return [field[int(step) if step.isdecimal() else step]]


def _starts(name: str, resource: Resource, role: Role | None) -> list[Field]:
    if role and name in _OF_A_ROLE:
        return [{"role": role.field, "replicas": role.replicas, "pod": role.pod.field}[name]]
    if name == "runtime":
        from .trainer import TrainJob

        return [resource.runtime.field] if isinstance(resource, TrainJob) and resource.runtime else []
    if name in ("kueue", "flavor", "check") and isinstance(resource, Job):
        return _of_kueue(name, resource)
    return [resource.field[name]]


def _of_kueue(name: str, job: Job) -> list[Field]:
    from .kueue import AdmissionCheck, ResourceFlavor
    from .queues import cluster_queue_of, kueue_queue_of

    if name == "kueue":
        reference = kueue_queue_of(job)
        return [reference.field or job.metadata] if reference else []
    if not (queue := cluster_queue_of(job)):
        return []
    found: list[Resource | None]
    if name == "flavor":
        found = [queue.lookup(ResourceFlavor, flavor.text) for flavor in queue.flavors]
    else:
        found = [queue.lookup(AdmissionCheck, check.text) for check in queue.admission_checks]
    return [resource.field for resource in found if resource]
