"""Manifests that a job applies with kubectl, from a ConfigMap or a here-document."""

import re
from collections.abc import Iterator

from trainlint.kinds.catalog import view
from trainlint.kinds.job import Role
from trainlint.launch.argv import commands_of
from trainlint.launch.command import Command
from trainlint.launch.mounts import Text
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.commands import runs_kubectl
from trainlint.policies.schema.fields import invalid_value, unknown_field, wrong_type
from trainlint.policies.topics import INPUTS
from trainlint.render.manifests import manifests_in
from trainlint.source.field import Field
from trainlint.source.loader import load
from trainlint.source.problems import InputError
from trainlint.source.scalars import Dialect
from trainlint.source.text import Source, Span

from ._templates import whole_line

_MAY_CHANGE_SHAPE = r"(?m)[`\\]|\$\(|^[ -]*\$"
"""What the shell fills in may be several keys or lines."""


@INPUTS.rule(
    id="invalid-applied-manifest",
    severity=Severity.WARNING,
    summary="Manifest that a job applies is broken",
    when=runs_kubectl,
)
def invalid_applied_manifest(role: Role) -> Iterator[Finding]:
    """A job that sets up queues or starts other jobs often holds their manifests as text, in a ConfigMap or a
    here-document. Nothing checks that text until kubectl reads it in the pod. It gets the checks of YAML and of the
    kind's schema here.

    Source: kubernetes/kubectl pkg/cmd/apply/apply.go; kubernetes-sigs/kueue@47b2f6dab

    Example:
          # base: batch-job at spec.template.spec.containers[0]
          command:
            - sh
            - -c
            - |
              kubectl apply -f - <<END
              apiVersion: v1
              kind: ConfigMap
              metadata: {name: notes}
        -     date: {EPOCHS: "3"}
        +     data: {EPOCHS: "3"}
              END
    """
    for container in role.pod.all_containers:
        is_entry_point = not container.field["command"] and "kubectl" in (container.field["image"].string or "")
        for command in commands_of(role, container) if is_entry_point or "kubectl" in container.command_line else ():
            for text in _applied_by(command) if is_entry_point or command.program == "kubectl" else ():
                for message, place in _mistakes(text, role):
                    yield Finding(f"in the manifest that this job applies, {message}", _on_line(text, place))


def _applied_by(command: Command) -> Iterator[Text]:
    is_strict = "--validate" not in command.line
    if not is_strict or not re.search(r"(?:^| )(?:apply|create|replace) ", command.line):
        return
    # The shell's grammar drops a `-` that stands before `<<`.
    for path in re.findall(r" (?:-f|--filename)[ =](\S+)", f"{command.line} -"):
        text = _here_document(command) if path == "-" else command.read(path)
        is_filled_in = text is not None and (path == "-" or text.variables is not None)
        if text and not (is_filled_in and re.search(_MAY_CHANGE_SHAPE, text.text)):
            yield text


def _here_document(command: Command) -> Text | None:
    """Returns that of the command, or of a `cat` that is piped into it."""
    if (position := command.position) is None:
        return None
    step, before = position.step, position.steps[position.number - 1]
    is_piped = position.number and before.operator == "|" and [token.written for token in before.tokens] == ["cat"]
    body, script = step.document or (before.document if is_piped else None), position.script.source
    return body and Text(script.field, body.written, script.start + body.start)


def _mistakes(text: Text, role: Role) -> Iterator[tuple[str, Span]]:
    try:
        output = manifests_in(load(Source("", text.text), Dialect.KUBECTL), "")
    except InputError as error:
        is_as_written = not re.search(r"(?m)\$|^\t", text.text)  # `<<-` takes the tabs off
        yield from ((found.message, found.span) for found in error.problems if is_as_written)
        return
    yield from ((found.message, found.span) for found in output.problems if found.code != "repeated-key")
    for resource in (view(document, role.job.cluster) for document in output.documents):
        for found in (found for rule in (unknown_field, wrong_type, invalid_value) for found in rule.check(resource)):
            if isinstance(found, Finding) and isinstance(found.at.place, Field) and found.severity != Severity.INFO:
                yield found.message, found.at.place.span


def _on_line(text: Text, place: Span) -> Label:
    """Returns the place, in the project, of a line of the text."""
    start = whole_line(place.source, place.line).start
    return Label(text.word(place.source.line(place.line).strip(), start).place)
