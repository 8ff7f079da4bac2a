"""Declares rules."""

from collections.abc import Callable, Collection, Iterable
from functools import partial
from typing import Any, NamedTuple, get_type_hints

from trainlint.kinds.job import Role
from trainlint.kinds.pod import Container, Image, Pod
from trainlint.kinds.resource import Resource
from trainlint.project.unit import Unit
from trainlint.render.output import Unchecked

from .finding import Finding, Severity
from .premises import Premise
from .premises.units import sets_policies

POLICIES = "trainlint.policies"

Check = Callable[..., Iterable[Finding | Unchecked]]
Kinds = tuple[str, ...]
"""The names of some views. The classes themselves would have every check import every component."""


class Option(NamedTuple):
    """The value under `lint.policies` that switched a rule on."""

    value: Any


class Topic(NamedTuple):
    """A group of rules that users can switch as one. `@topic.rule(...)` declares a rule in it."""

    name: str
    about: str

    @property
    def rule(self) -> Callable[..., Callable[[Check], "Rule"]]:
        return partial(rule, topic=self.name)


class Alias(NamedTuple):
    """An id under which a general rule reports for some kinds, or for what those kinds deliver.

    What is left out is as in the general rule.
    """

    id: str
    topic: Topic
    kinds: Kinds
    severity: Severity | None = None
    summary: str = ""


class Rule(NamedTuple):
    id: str
    topic: str
    severity: Severity
    summary: str
    check: Check
    subject: type[Any]
    """A view, or `Unit`."""
    needs: tuple[type[Any], ...]
    replaces: tuple[str, ...]
    silences: tuple[str, ...]
    option: str | None
    aliases: tuple[Alias, ...] = ()
    affects: str | None = None
    only_kinds: Kinds = ()
    other_kinds: Kinds = ()
    """The kinds that it leaves to its aliases."""
    when: Premise | None = None
    reports_absence: bool = False
    spares_pods: bool = False
    appendix: Callable[[], str] | None = None
    """Returns a part of its manual that comes from data."""

    @property
    def variants(self) -> list["Rule"]:
        """One rule for each id that it reports. They share the function and divide the kinds."""
        if not self.aliases:
            return [self]
        general = self._replace(aliases=())
        named = [
            general._replace(
                id=alias.id,
                topic=alias.topic.name,
                severity=alias.severity or self.severity,
                summary=alias.summary or self.summary,
                only_kinds=alias.kinds,
            )
            for alias in self.aliases
        ]
        return [general._replace(other_kinds=tuple(kind for alias in self.aliases for kind in alias.kinds)), *named]

    def covers(self, kinds: Collection[type[Any]]) -> bool:
        """Returns whether this id is the one to report for a subject, given its `kinds_around`."""
        if not (self.only_kinds or self.other_kinds):
            return True
        names = {base.__name__ for kind in kinds for base in kind.__mro__}
        return (not self.only_kinds or not names.isdisjoint(self.only_kinds)) and names.isdisjoint(self.other_kinds)

    @property
    def is_built_in(self) -> bool:
        return self.check.__module__.startswith(f"{POLICIES}.")

    def is_among(self, names: Collection[str]) -> bool:
        return self.id in names or self.topic in names


def kinds_around(subject: object) -> tuple[type[Any], ...]:
    """Returns the class of the resource that a subject is a part of, and the class of what delivers that."""
    owner = _owner_of(subject)
    unit = owner.cluster if isinstance(owner, Resource) else None
    return (type(owner), type(unit.deliverer.resource)) if isinstance(unit, Unit) and unit.deliverer else (type(owner),)


def _owner_of(subject: object) -> object:
    if isinstance(subject, Image):
        subject = subject.container
    if isinstance(subject, Container | Role):
        subject = subject.pod
    return subject.owner if isinstance(subject, Pod) else subject


def names_of(rules: Iterable[Rule]) -> set[str]:
    """Returns the ids and the topics of the rules."""
    return {name for rule in rules for name in (rule.id, rule.topic)}


def rule(
    *,
    id: str,
    severity: Severity,
    summary: str,
    topic: str | None = None,
    replaces: tuple[str, ...] = (),
    silences: tuple[str, ...] = (),
    affects: str | None = None,
    option: str | None = None,
    aliases: tuple[Alias, ...] = (),
    when: Premise | None = None,
    reports_absence: bool = False,
    spares_pods: bool = False,
    appendix: Callable[[], str] | None = None,
) -> Callable[[Check], Rule]:
    """Makes a rule of a function that yields findings.

    The type of its first parameter picks what it checks: a view from `trainlint.kinds`, or a `Unit`. Further
    parameters, of type `Unit`, `Project` or `Option`, are filled in. It may also yield `Unchecked`, for what it could
    not check. A rule with an `option` is off until that key of `lint.policies` is set. A plugin's rule that states no
    `topic` has the name of its package. A built-in one may have a `when` from `lint.premises`.

    One mistake gives one finding. So a finding that is shown drops those of the rules in `replaces` on the same field
    (a general rule, where this one says more), and those in `silences` (mere consequences) within the map around
    its field, or under the top-level key that it `affects`. `*` silences all rules on the whole resource, or
    with `spares_pods` on all but its pod templates.

    A rule that `reports_absence` says that something is missing, which a patch or a template's tag may still add.
    """

    def declare(check: Check) -> Rule:
        hints = check.__annotations__
        if any(isinstance(hint, str) for hint in hints.values()):
            hints = get_type_hints(check)
        subject, *needs = (hint for name, hint in hints.items() if name != "return")
        stated = topic or check.__module__.partition(".")[0]
        declared = Rule(id, stated, severity, summary, check, subject, tuple(needs), replaces, silences, option)
        declared = declared._replace(reports_absence=reports_absence, spares_pods=spares_pods, appendix=appendix)
        return declared._replace(aliases=aliases, affects=affects, when=when or (sets_policies if option else None))

    return declare
