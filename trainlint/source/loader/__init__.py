"""YAML or JSON text to documents whose values keep their places."""

from ..field import Field
from ..scalars import Dialect
from ..text import Excerpt, Source
from .lines import read_lines
from .loaded import MAX_DEPTH, Duplicate, Loaded

__all__ = ["MAX_DEPTH", "Duplicate", "Loaded", "load", "load_embedded"]


def load(source: Source, dialect: Dialect) -> Loaded:
    """Raises InputError."""
    if loaded := read_lines(source, dialect):
        return loaded
    from .events import read_events  # importing PyYAML takes longer than reading a hundred files

    return read_events(source, dialect)


def load_embedded(field: Field, dialect: Dialect) -> Loaded:
    """Loads the YAML that a string holds. Its values have places in the file around it."""
    return load(Excerpt(field.string or "", field.origin.span), dialect)
