"""A manifest as plain data, without what belongs to one object on one cluster."""

import re
from collections.abc import Callable
from typing import Any

from trainlint.kinds.job import Job
from trainlint.source.field import Field

from ..pod import RUN_NAME
from ..spec.values import Values
from .draft import Draft

_WRITTEN_BY_PEOPLE = ("name", "namespace", "labels", "annotations")
_OF_THE_SERVER = ("creationTimestamp", "generation", "managedFields", "resourceVersion", "selfLink", "uid")
_OF_AN_APPLY = ("kubectl.kubernetes.io/last-applied-configuration", "argocd.argoproj.io/tracking-id")
_WORDS = ("command", "args")


def draft_of(job: Job) -> Draft:
    manifest = {"apiVersion": job.api_version, "kind": job.kind, "spec": _plain(job.spec) or {}}
    metadata = _plain(job.metadata) if job.metadata.is_map else {}
    draft = Draft(manifest | {"metadata": {key: metadata[key] for key in _WRITTEN_BY_PEOPLE if key in metadata}})
    for key in _OF_AN_APPLY if job.annotations.is_map else ():
        metadata["annotations"].pop(key, None)
    for key in metadata.keys() - {*_WRITTEN_BY_PEOPLE, *_OF_THE_SERVER, "generateName"}:
        draft.notes.append(f"metadata.{key} is left out: it belongs to the old object.")
    for key in sorted(job.field.value.keys() - {*manifest, "metadata", "status"}):
        draft.notes.append(f"{key} is left out: a {job.kind} has no such field.")
    if job.TTL and (ttl := Field(manifest["spec"]).at(*job.TTL)) and ttl.parent is not None:
        del ttl.parent.value[ttl.key]
        draft.notes.append(f"{ttl.key} is left out: once a finished job is deleted, Argo CD runs it again.")
    if job.name and job.roles:
        roles = "|".join(re.escape(role.name.lower()) for role in job.roles)
        name = re.escape(job.name)
        host = re.compile(rf"(?<![\w.-]){name}(-(?:{roles})-[\w${{}}()-]+)(?:(\.){name}(?![\w-]))?")
        reference = f"$({RUN_NAME})"
        if rewrite_texts(
            draft, lambda text: host.sub(lambda at: reference + at[1] + (f".{reference}" if at[2] else ""), text)
        ):
            draft.notes.append(f"The names of its pods now start with {reference}, in commands and variables too.")
    return draft


def rewrite_texts(draft: Draft, rewrite: Callable[[str], str]) -> bool:
    """Passes each word of a command, and each variable's value, through a function. Returns whether any changed."""
    spec = draft.manifest["spec"]
    draft.manifest["spec"] = _rewritten(Field(spec), rewrite)
    return bool(spec != draft.manifest["spec"])


def _rewritten(field: Field, rewrite: Callable[[str], str]) -> Any:
    if field.is_map:
        return {key: _rewritten(entry, rewrite) for key, entry in field.entries()}
    if field.is_list:
        return [_rewritten(item, rewrite) for item in field]
    return rewrite(field.value) if field.string and _is_text(field) else field.value


def _is_text(field: Field) -> bool:
    path = field.path
    return (len(path) > 1 and path[-2] in _WORDS) or path[-3::2] == ("env", "value")


def _plain(field: Field) -> Any:
    """To the API server a null is a field that is left out."""
    if field.is_map:
        entries: Values = {key: _plain(entry) for key, entry in field.entries() if entry}
        return entries
    if field.is_list:
        return [_plain(item) for item in field]
    return field.as_written if _is_text(field) else field.value
