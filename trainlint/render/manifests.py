"""Reads a file as `kubectl apply -f` does."""

import re
from collections.abc import Iterator

from trainlint.kinds.catalog import class_for
from trainlint.source.field import Document, Field
from trainlint.source.files import Files
from trainlint.source.loader import Loaded, load
from trainlint.source.placeholders import has_placeholder
from trainlint.source.problems import InputError, Problem
from trainlint.source.scalars import Dialect

from .file_names import may_be_a_template
from .output import Output, Unchecked

_API_VERSION = r"""(?m)(?:^|[{,])[ \t]*(?:- +)?["']?apiVersion\b"""
_KIND = r"""(?m)(?:^|[{,])[ \t]*(?:- +)?["']?kind\b"""
_YTT = rb"(?m)^#@ ?(?:load\(|overlay/)|: #@ "
_TOOL_GROUPS: tuple[str, ...] = ("builtin", "skaffold", "backstage.io", "config.k8s.io", "config.kubernetes.io")
_TOOL_GROUPS += ("kind.x-k8s.io", "k3d.io", "eksctl.io", "kubeadm.k8s.io")  # they make clusters
_MOST_DUPLICATES = 100
_KUSTOMIZE_KINDS = ("Kustomization", "Component")


def read_manifests(files: Files, name: str, text: bytes | None, is_named: bool = False) -> Output:
    """Reads a file, of which `text` is enough to search, or None if it is unreadable.

    A file that is no manifest gives nothing, unless it is named and broken.
    """
    text, is_unreadable = text or b"", text is None
    if not (b"kind" in text or b"apiVersion" in text or is_named or is_unreadable):
        return Output()
    try:
        if b"#@" in text and re.search(_YTT, text) and looks_like_a_manifest(text):
            return Output(files={name}, unchecked=[Unchecked(name, "it is a template for ytt")])
        return manifests_in(files.load(name, Dialect.KUBECTL), name)
    except InputError as error:
        if may_be_a_template(name) and not (is_unreadable or name in files.unsaved):
            return read_template(files, name) if looks_like_a_manifest(text) else Output()
        is_ours = is_named or is_unreadable or looks_like_a_manifest(text)
        return Output(files={name}, problems=error.problems) if is_ours else Output()


def read_template(files: Files, name: str) -> Output:
    """Reads what is written in a file that is not YAML until it is filled in."""
    from .templates import Masked

    advice = "pipe the result into `trainlint check -`"
    for drops_blocks in (False, True):
        try:
            masked = Masked(files.source(name), drops_blocks)
            output = manifests_in(load(masked, Dialect.KUBECTL), name)
        except InputError:
            continue
        if not (masked.has_branches or drops_blocks):
            return output
        read = "the fields that are written were" if drops_blocks else "the first branch of each condition was"
        unchecked = [*output.unchecked, Unchecked(name, f"only {read} checked; {advice}")]
        # Two conditions that exclude each other may write one key twice.
        return output._replace(problems=[], unchecked=unchecked, unsure=masked.unsure)
    return Output(unchecked=[Unchecked(name, f"it is not YAML or JSON until it is filled in; {advice}")])


def manifests_in(loaded: Loaded, name: str) -> Output:
    """Returns the resources among some documents, and what kubectl would reject or lose there."""
    objects = [item for document in loaded.documents for item in _flattened(document) if not _is_for_a_tool(item)]
    if not any(map(_is_meant_as_a_resource, objects)):
        return Output()
    documents, problems, unchecked = [], list(_duplicates(loaded)), []
    for document in objects:
        header = (document["apiVersion"].string, document["kind"].string) if document.is_map else (document.string,)
        if any(has_placeholder(text or "") for text in header):
            unchecked.append(Unchecked(name, "a placeholder stands for the kind or API version of a document"))
        elif _is_broken_list(document):
            message = "kubectl rejects this List, whose items are not a list"
            problems.append(Problem("invalid-manifest", message, document["items"].span, "start each item with -"))
        elif document.is_map and all(header):
            documents.append(document)
        else:
            problems.append(_rejection(document))
    return Output(documents, {name}, problems, unchecked)


def looks_like_a_manifest(text: bytes) -> bool:
    readable = text.decode("utf-8-sig", errors="ignore")
    if "apiVersion" not in readable or "kind" not in readable:
        return False
    return bool(re.search(_API_VERSION, readable) and re.search(_KIND, readable))


def _flattened(document: Document) -> Iterator[Document]:
    is_list = (document["kind"].string or "").endswith("List") and document["items"].exists and not document["spec"]
    if is_list and not _is_broken_list(document):
        for item in document["items"]:
            yield from _flattened(Document(_typed(item, document), item.origin))
    else:
        yield document


def _is_broken_list(document: Field) -> bool:
    return document["kind"].value == "List" and bool(document["items"]) and not document["items"].is_list


def _typed(item: Field, holder: Field) -> object:
    """An item of a `PodList` that names neither kind nor API version is a Pod."""
    kind = holder["kind"].value.removesuffix("List")
    if not kind or not item.is_map or item["kind"] or item["apiVersion"]:
        return item.value
    typed = item.value.updated("kind", kind, holder["kind"].origin)
    return typed.updated("apiVersion", holder["apiVersion"].value, holder["apiVersion"].origin)


def _is_for_a_tool(document: Field) -> bool:
    """Returns whether a document is a tool's own config, many of which have an API version and a kind."""
    api_version, kind = document["apiVersion"].string, document["kind"].string
    if not api_version or not kind:  # Operator SDK writes its scorecard's key in lower case
        return kind in _KUSTOMIZE_KINDS or (document["apiversion"].string or "").startswith("scorecard.")
    group = api_version.partition("/")[0]
    if group.endswith(_TOOL_GROUPS) or document["metadata"]["annotations"]["config.kubernetes.io/function"]:
        return True
    has_a_body = document["metadata"].exists or document["spec"] or _is_broken_list(document)
    return not has_a_body and class_for(api_version, kind).KIND is None


def _is_meant_as_a_resource(document: Field) -> bool:
    if document.is_list:
        return any(item["apiVersion"] and item["kind"] and item["metadata"] for item in document)
    if document["apiVersion"].string and document["kind"].string:
        return True
    if not document["metadata"].is_map:
        return False
    keys = {key.lower().replace("_", "") for key, _ in document.entries()}
    if {"apiversion", "kind"} <= keys:
        return True
    has_a_kind = (document["kind"].string or "")[:1].isupper()
    has_a_version = re.fullmatch(r"([\w.-]+/)?v[0-9]\w*", document["apiVersion"].string or "")
    return bool((has_a_kind or has_a_version) and document["metadata"]["name"] and keys & {"spec", "data"})


def _rejection(document: Field) -> Problem:
    if not document.is_map:
        message = "a bare list: put `---` between resources" if document.is_list else "text, not a resource"
        return Problem("invalid-manifest", f"kubectl rejects this document, which is {message}", document.span)
    key = "kind" if document["apiVersion"].string else "apiVersion"
    near = next((field for name, field in document.entries() if name.lower().replace("_", "") == key.lower()), None)
    message = f"kubectl rejects this document, which has no {key}"
    if near is not None:
        return Problem("invalid-manifest", message, near.origin.key_span, "" if near.key == key else f"write {key}")
    return Problem("invalid-manifest", message, document.span)


def _duplicates(loaded: Loaded) -> Iterator[Problem]:
    tops = {id(document["kind"].own_origin) for document in loaded.documents}
    for twice in loaded.duplicates:
        if id(twice.second) in tops:
            message = "two resources have no `---` between them, so kubectl applies only the second"
            yield Problem("duplicate-key", message, twice.second.key_span, "put `---` above this resource")
            return
    for lost in loaded.overwritten[:_MOST_DUPLICATES]:
        message = f"the `<<` below sets {lost.key} too, and kubectl takes that value, from line {lost.second.span.line}"
        yield Problem("merged-over", message, lost.first.key_span, "write it below `<<`")
    for twice in loaded.duplicates[:_MOST_DUPLICATES]:
        first, second = twice.first.key_span, twice.second.key_span
        if twice.loses_nothing or twice.key == "apiVersion":  # if the last is wrong, the apply fails
            message = f"{twice.key} is written twice, which loses nothing under kubectl, but kustomize rejects it"
            yield Problem("repeated-key", message, second, "remove the first")
        else:
            dropped = "the first" if first.line == second.line else f"the one on line {first.line}"
            message = f"{twice.key} is written twice, so kubectl silently drops {dropped}"
            yield Problem("duplicate-key", message, second, "only this one counts")
