"""The rule catalogue, for the terminal and for the docs."""

from collections.abc import Iterable
from itertools import groupby
from textwrap import indent

from click import style

from trainlint.lint.evidence import evidence_of
from trainlint.lint.examples import bases, bases_in
from trainlint.lint.rule_docs import RuleDoc, doc_of
from trainlint.lint.rules import Rule

from .escaping import as_json


def by_topic(rules: Iterable[Rule]) -> dict[str, list[Rule]]:
    ordered = sorted(rules, key=lambda rule: (rule.topic, rule.id))
    return {topic: list(members) for topic, members in groupby(ordered, key=lambda rule: rule.topic)}


def as_list(rules: list[Rule]) -> str:
    width = max((len(rule.id) for rule in rules), default=0)
    return "\n".join(
        style(topic, bold=True)
        + "\n"
        + "".join(f"  {rule.id:<{width}}  {rule.severity!s:<7}  {rule.summary}\n" for rule in members)
        for topic, members in by_topic(rules).items()
    )


def as_json_list(rules: list[Rule]) -> str:
    return as_json(
        [
            {"id": rule.id, "topic": rule.topic, "severity": str(rule.severity), "summary": rule.summary}
            for rule in rules
        ]
    )


def as_page(rule: Rule) -> str:
    doc = doc_of(rule)
    parts = [f"{style(rule.id, bold=True)} ({rule.severity}, topic {rule.topic}): {rule.summary}", doc.reason]
    parts += [rule.appendix()] if rule.appendix else []
    if doc.example:
        parts += [_listing(f"Bad{_targets(doc)}:", doc.shown("-"), "red"), _listing("Good:", doc.shown("+"), "green")]
        parts += [_listing(f"The base {name}, for what is left out:", bases()[name]) for name in _bases_of(doc)]
    return "\n\n".join(filter(None, [*parts, evidence_of(rule), doc.source and f"Source: {doc.source}"])) + "\n"


def _listing(title: str, text: str, colour: str | None = None) -> str:
    return f"{style(title, fg=colour, bold=True)}\n{indent(text.rstrip(), '    ')}"


def _bases_of(doc: RuleDoc) -> list[str]:
    return bases_in(doc.shown("-") + "---\n" + doc.shown("+"))


def as_markdown_page(rule: Rule) -> str:
    doc = doc_of(rule)
    parts = [f"**{rule.summary}** ({rule.severity})", doc.reason]
    parts += [rule.appendix()] if rule.appendix else []
    if doc.example:
        lines = "\n".join(doc.example)
        parts.append(f"Bad (`-`) and good (`+`){_targets(doc)}:\n\n```diff\n{lines}\n```")
    return "\n\n".join(filter(None, [*parts, evidence_of(rule), doc.source and f"Source: {doc.source}"])) + "\n"


def _targets(doc: RuleDoc) -> str:
    versions = ", ".join(f"{component} {version}" for component, version in doc.targets.items())
    return versions and f", on {versions}"
