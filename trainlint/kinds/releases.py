"""A release of a component, and a range of releases."""

import re
from typing import NamedTuple


class Version(NamedTuple):
    """A minor release, which stands for its newest patch."""

    major: int
    minor: int

    def __str__(self) -> str:
        return f"{self.major}.{self.minor}"

    @classmethod
    def parse(cls, text: str) -> "Version | None":
        found = re.fullmatch(r"v?([0-9]{1,4})\.([0-9]{1,4})(?:\.([0-9]+))?(?:[-+].*)?", text.strip())
        if not found:
            return None
        if not found[3] or len(found[3]) > 4:
            return cls(int(found[1]), int(found[2]))
        release = Patch(int(found[1]), int(found[2]))
        release.patch = int(found[3])
        return release


class Patch(Version):
    """A patch release. It equals its minor release, as only known defects tell the two apart."""

    patch: int


class Releases(NamedTuple):
    """A range of releases, both ends included."""

    first: tuple[int, int] = (0, 0)
    last: tuple[int, int] = (9999, 0)

    @classmethod
    def parse(cls, since: str = "0.0", until: str = "9999.0") -> "Releases":
        return cls(*(Version(*map(int, end.split("."))) for end in (since, until)))

    def holds(self, version: Version) -> bool:
        return self.first <= version <= self.last
