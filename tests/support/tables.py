"""Tests that are tables of resources and what some topics' rules say about them."""

import pytest

from support.linting import lint
from trainlint.lint.registry import all_rules

_MARKS = {"error": "", "warning": "?", "info": "~"}


def verdicts_of(*topics, advice=False):
    """Makes a function that lists the id of each finding: that of a warning ends in `?`, and that of advice in `~`."""

    def verdicts(content, **targets):
        found = lint(content, *(rule for rule in all_rules().values() if rule.topic in topics), **targets)
        marked = (one.rule + _MARKS[str(one.severity)] for one in found)
        return " ".join(sorted(one for one in marked if advice or not one.endswith("~")))

    return verdicts


def table(cases):
    """Rows of `id: (content, expected)` or `id: (content, expected, targets)`."""
    rows = [pytest.param(*(*row, {})[:3], id=name) for name, row in cases.items()]
    return pytest.mark.parametrize(("content", "expected", "targets"), rows)
