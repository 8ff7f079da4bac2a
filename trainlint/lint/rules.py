"""Declares rules."""

from collections.abc import Callable, Collection, Iterable
from typing import Any, NamedTuple, get_type_hints

from trainlint.render.output import Unchecked

from .finding import Finding, Severity

POLICIES = "trainlint.policies"

Check = Callable[..., Iterable[Finding | Unchecked]]


class Option(NamedTuple):
    """The value under `lint.policies` that switched a rule on."""

    value: Any


class Rule(NamedTuple):
    id: str
    severity: Severity
    summary: str
    check: Check
    subject: type[Any]
    """A view, or `Unit`."""
    needs: tuple[type[Any], ...]
    replaces: tuple[str, ...]
    silences: tuple[str, ...]
    option: str | None

    @property
    def topic(self) -> str:
        """Its module or folder in `policies`; for a rule of another package, that package."""
        return self.check.__module__.removeprefix(f"{POLICIES}.").partition(".")[0]

    def is_among(self, names: Collection[str]) -> bool:
        return self.id in names or self.topic in names


def names_of(rules: Iterable[Rule]) -> set[str]:
    """All that can stand for one of the rules: the ids and the topics."""
    return {name for rule in rules for name in (rule.id, rule.topic)}


def rule(
    *,
    id: str,
    severity: Severity,
    summary: str,
    replaces: tuple[str, ...] = (),
    silences: tuple[str, ...] = (),
    option: str | None = None,
) -> Callable[[Check], Rule]:
    """Makes a rule of a function that yields findings.

    The type of its first parameter picks what it judges: a view from `trainlint.kinds`, or a `Unit`. Further
    parameters, of type `Unit`, `Project` or `Option`, are filled in. It may also yield `Unchecked`, for what it could
    not judge. A rule with an `option` is off until that key of `lint.policies` is set.

    One mistake gives one finding. So a finding of this rule drops those of the rules in `replaces` on the same line
    (a general rule, where this one says more), and those in `silences` on the same resource (mere consequences;
    `*` stands for all).
    """

    def declare(check: Check) -> Rule:
        hints = check.__annotations__
        if any(isinstance(hint, str) for hint in hints.values()):
            hints = get_type_hints(check)
        subject, *needs = (hint for name, hint in hints.items() if name != "return")
        return Rule(id, severity, summary, check, subject, tuple(needs), replaces, silences, option)

    return declare
