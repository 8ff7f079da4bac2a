"""The variables with which the kubelet starts a container."""

import re
from collections.abc import Mapping

from trainlint.kinds.facts import Identity
from trainlint.kinds.pod import Container
from trainlint.source.field import Field
from trainlint.source.placeholders import has_placeholder
from trainlint.source.words import Word

from .mounts import config_map_data
from .variables import Scope, Value, Variables

LONGEST_VALUE = 10_000
_LONGEST_ADDRESS = 300
_REFERENCE = r"\$\$|\$\(([\w.-]+)\)"


def environment(
    container: Container, injected: Mapping[str, str | None], identity: Identity | None, is_complete: bool = True
) -> Variables:
    """Reads `envFrom`, `env` and then what the controller appends. Without an identity, only the template is read."""
    scope = Scope()
    scope.is_open = not is_complete
    if identity and identity.host and not container.pod.spec["hostNetwork"].value:
        host = container.pod.spec["hostname"].text_or(identity.host)
        scope.set("HOSTNAME", Value(Word(host, container.field)))
    for source in container.field["envFrom"]:
        data = config_map_data(container, source["configMapRef"]["name"].text) if identity else None
        # A Secret holds credentials, and cannot hold what differs from pod to pod.
        scope.is_open |= data is None and not source["secretRef"]
        for key, field in data.entries() if data else ():
            scope.set((source["prefix"].string or "") + key, Value(Word.of(field)))
    for name, entry in container.env.items():
        if identity and entry["valueFrom"]:
            scope.set(name, Value(_from_elsewhere(entry["valueFrom"], container, identity)))
        else:
            scope.set(name, Value(expanded(entry["value"], scope.now())))
    for name, value in {**injected, **(identity.variables if identity else {})}.items():
        scope.set(name, Value(Word(value, container.field)))
    return scope.now(exported_only=True)


def _from_elsewhere(source: Field, container: Container, identity: Identity) -> Word:
    if reference := source["configMapKeyRef"]:
        data = config_map_data(container, reference["name"].text)
        field = data[reference["key"].string or ""] if data else None
        return Word.of(field) if field else Word(None, source)
    path, pod = source["fieldRef"]["fieldPath"].string or "", container.pod
    if found := re.fullmatch(r"metadata\.(labels|annotations)\[['\"](.+)['\"]\]", path):
        return Word(identity.labels.get(found[2]) or pod.metadata[found[1]][found[2]].text, source)
    if path == "metadata.name" and "job-name" not in identity.labels:  # a Job's pods get a random suffix
        return Word(identity.host, source)
    return Word(pod.owner.namespace if path == "metadata.namespace" else None, source)


def expanded(field: Field, variables: Variables) -> Word:
    """Expands `$(NAME)` as the kubelet does."""
    written = field.string
    if written is None or "$(" not in written:
        return Word.of(field)
    used = [variables.get(name) for name in re.findall(_REFERENCE, written) if name]
    if any(variable is None or variable.text is None for variable in used):
        return Word(None, field, written)
    text = re.sub(_REFERENCE, lambda found: variables[found[1]].text or "" if found[1] else "$", written)
    return Word(if_final(text), field, written, 0, used[-1] if used else None)


def if_final(text: str) -> str | None:
    return None if len(text) > LONGEST_VALUE or has_placeholder(text) else text


def known_part(address: Word, variables: Variables, depth: int = 3) -> str:
    """Returns an address without the port and the namespace, where those are still to be filled in."""

    def filled(found: re.Match[str]) -> str:
        value = variables.in_shell(found[1]) if depth else None
        is_plain = value and value.is_as_written and (value.word.text or "." in value.word.written)
        return known_part(value.word, variables, depth - 1) if value and is_plain else found[0]

    if address.text is not None or len(address.written) > _LONGEST_ADDRESS or "$" not in address.written:
        return address.text or "$"
    text = re.sub(r"\$[({]?(\w+)[)}]?", filled, address.written.replace('"', ""), count=8)
    return re.sub(r"\.\$[({]?\w+[)}]?\.svc[\w.]*|:\$[({]?\w+[)}]?$", "", text)


def pod_field(word: Word, variables: Variables) -> str | None:
    """Returns the field of its own pod, such as `status.podIP`, that a word gets through the downward API."""
    for _ in range(3):
        found = re.fullmatch(r"""["']?\$[({]?(\w+)[)}]?(?::\S+)?["']?""", word.written)
        if not (value := variables.in_shell(found[1]) if found else None):
            break
        word = value.word
    return word.field["fieldRef"]["fieldPath"].string
