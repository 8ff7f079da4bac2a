"""The comment in a run's kustomization that says what wrote the run, and from what."""

import hashlib
import json
from typing import Any, NamedTuple

from ..naming import NOT_HASHED
from ..run import Run
from ..spec.values import Values

REVISION = 10
"""Raise it with every change to what `gen` writes for an unchanged spec. tests/gen/test_upgrade.py insists on that.

Revision 0 is the first release, which writes no record.
"""

_PREFIX = "# Lock: "


class Record(NamedTuple):
    revision: int = 0
    digest: str = ""
    """Of the run's objects and `inputs`, so that a hand edit shows."""
    targets: str = ""
    """A digest of the targets."""
    inputs: Values = {}  # noqa: RUF012
    """The run's values that its name does not cover."""

    def __str__(self) -> str:
        fields = {key: value for key, value in self._asdict().items() if value != {}}
        return f"{_PREFIX}{json.dumps(fields)}\n" if self.digest else ""

    def covers(self, objects: Values) -> bool:
        return self.digest == _digest([objects, self.inputs])


def record_of(run: Run, objects: Values, revision: int) -> Record:
    inputs = unhashed_inputs(run)
    return Record(revision, _digest([objects, inputs]), _digest(run.targets.chosen), inputs)


def record_in(line: str) -> Record:
    """Returns the record on a line. Any other line stands for the first release."""
    try:
        fields = json.loads(line.removeprefix(_PREFIX))
        return Record(
            int(fields["revision"]), str(fields["digest"]), str(fields["targets"]), dict(fields.get("inputs", {}))
        )
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
        return Record()


def unhashed_inputs(run: Run) -> Values:
    """A machine's name is left out: only the keys that it expands to reach the output."""
    inputs = {key: run.get(key) for key in NOT_HASHED if key not in ("machine", "frozen") and run.get(key)}
    return dict(json.loads(json.dumps(inputs, sort_keys=True)))


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
