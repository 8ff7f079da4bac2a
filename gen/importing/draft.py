"""What is read off a manifest, whatever its kind."""

from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple, NoReturn

from trainlint.config.schemas import spec_schema
from trainlint.kinds.job import Role
from trainlint.source.field import Field
from trainlint.source.problems import InputError, Problem
from trainlint.validation import Schema

from ..spec.values import Values

CODE = "import"
WORDS = ("command", "args")


class Part(NamedTuple):
    """The pods of one role."""

    pods: int
    template: Values
    """The container that trains comes first."""


@dataclass
class Draft:
    manifest: Values
    """What the spec is to give: the original, less what must not be carried over."""
    keys: Values = field(default_factory=dict)
    """The spec's keys for the whole job."""
    parts: dict[str, Part] = field(default_factory=dict)
    """The pods of each role, by the spec's name for it."""
    left_to_gen: set[str] = field(default_factory=set)
    """JSON pointers to what the keys stand for, or `gen` decides, and which gets no patch."""
    unwanted: list[str] = field(default_factory=list)
    """JSON pointers to what `gen` may write, and a patch must take away."""
    last_patches: list[Values] = field(default_factory=list)
    takes_commands_as_written: bool = False
    """Whether the wiring that `gen` puts around a command would be wrong here."""
    notes: list[str] = field(default_factory=list)

    def offer(self, key: str, value: Any) -> bool:
        """Sets a key, unless there is no value or the key cannot hold it."""
        if is_set := value is not None and fits(key, value):
            self.keys[key] = value
        return is_set

    def detached_pods(self) -> list[Values]:
        """Returns the parts' pods, to remove what `gen` writes again. The manifest keeps it, so it is no difference."""
        self.parts = deepcopy(self.parts)
        return [part.template["spec"] for part in self.parts.values()]

    def take(self, *path: str) -> Any:
        """Removes a field under the manifest's `spec`, and returns its value or None."""
        holder = Field(self.manifest["spec"]).at(*path[:-1])
        return holder.value.pop(path[-1], None) if holder.is_map else None


@cache
def _schema() -> Schema:
    return Schema(spec_schema())


def fits(key: str, value: Any) -> bool:
    return next(iter(_schema().errors(Field({key: value}))), None) is None


def reject(place: Field, message: str, hint: str = "") -> NoReturn:
    raise InputError(Problem(CODE, message, place.span, hint))


def part_of(role: Role, written: Values) -> Part:
    """`written` is the role in the draft's manifest. Raises InputError."""
    if role.count is None or role.count < 0:
        reject(role.replicas, f"the number of {role.name} pods is not a whole number", "fill it in first")
    if not role.pod.containers:
        reject(role.field, f"{role.name} has no container")
    containers = written["template"]["spec"]["containers"]
    containers.insert(0, containers.pop(int((role.main_container or role.pod.containers[0]).field.key)))
    return Part(role.count, written["template"])


def duration(seconds: int | None) -> str | int | None:
    units = (("d", 86400), ("h", 3600), ("m", 60))
    return next((f"{seconds // size}{unit}" for unit, size in units if seconds and not seconds % size), seconds)
