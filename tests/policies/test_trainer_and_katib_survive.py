"""No value of any type at any path crashes the views or the rules for Trainer, JobSet and Katib."""

import copy
import random

import pytest
import yaml

from support.linting import lint
from support.mutations import places
from trainlint.lint.manual import manual_of
from trainlint.lint.registry import all_rules

RULES = [rule for rule in all_rules().values() if rule.topic in ("trainer", "katib")]
VALUES = [
    None,
    "",
    " ",
    "x",
    "${X}",
    "${trialParameters.lr}",
    "1e308",
    "²",
    -1,
    0,
    2**63,
    0.5,
    True,
    [],
    {},
    [None],
    [[]],
    [{}],
    {"a": []},
]


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_a_changed_example_crashes_nothing(rule):
    manual, chance = manual_of(rule), random.Random(rule.id)
    original = list(yaml.safe_load_all(manual.bad))
    for _ in range(10):
        documents = copy.deepcopy(original)
        holder, key, _ = chance.choice([place for place in places(documents) if len(place[2]) > 1])
        holder[key] = copy.deepcopy(chance.choice(VALUES))
        lint(documents, *RULES, **manual.targets)
