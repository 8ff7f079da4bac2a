"""Replays the mistakes from public reports. A case that no rule can catch without false alarms says why.

`twin_gets` lists the warnings for other mistakes that both repos of a case have.
"""

import shutil
from collections import Counter
from pathlib import Path

import pytest
import yaml

from trainlint.api import Severity, check, open_project

CASES = sorted(Path(__file__).with_name("cases").glob("*/*/case.yaml"))


def findings(repo, case):
    result = check(open_project(repo, targets=case.get("targets")), [case["check"]] if "check" in case else None)
    assert not result.crashes
    return Counter(found.rule for found in result.diagnostics if found.severity > Severity.INFO)


@pytest.mark.parametrize("file", CASES, ids=lambda file: file.parent.name)
def test_only_the_repo_with_the_mistake_gets_a_finding(file, tmp_path):
    case = yaml.safe_load(file.read_text())
    copy = shutil.copytree(file.parent, tmp_path / "case")  # outside this project, whose config leaves tests out
    of_both = Counter(case.get("twin_gets"))
    assert findings(copy / "good", case) == of_both
    assert bool(findings(copy / "bad", case) - of_both) is ("not_caught" not in case)
