"""Reads trainlint's own files: one document each, held to a schema."""

from trainlint.source.field import Document
from trainlint.source.files import Files
from trainlint.source.problems import Problem
from trainlint.source.scalars import Dialect
from trainlint.source.validation import Schema
from trainlint.source.values import Origin


def read_checked(files: Files, name: str, schema: Schema, code: str) -> tuple[Document, list[Problem]]:
    """The document, and all its mistakes. Raises InputError if it cannot be parsed."""
    loaded = files.load(name, Dialect.SPEC)
    document, *others = loaded.documents or [Document({}, Origin(files.source(name), 0, 0, 0, 0))]
    problems = [Problem(code, "this file may hold only one document", other.span) for other in others]
    problems += [Problem(code, f"{twice.key} is written twice", twice.second.key_span) for twice in loaded.duplicates]
    for mistake in schema.mistakes(document):
        span = mistake.field.origin.key_span if mistake.kind == "unknown" else mistake.field.span
        hint = f"did you mean {mistake.suggestion}?" if mistake.suggestion else ""
        problems.append(Problem(code, mistake.message, span, hint))
    return document, problems
