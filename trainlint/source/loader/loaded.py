"""What a text holds."""

from typing import NamedTuple

from ..field import Document
from ..values import Origin


class Duplicate(NamedTuple):
    key: str
    first: Origin
    second: Origin


class Loaded(NamedTuple):
    documents: list[Document]
    """Without the empty ones."""
    duplicates: list[Duplicate]
    """Keys written twice in one map. The second is the one in the document."""
