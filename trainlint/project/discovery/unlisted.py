"""Tells a manifest from a patch or a template, in a file that nothing lists."""

import posixpath
import re
from collections.abc import Iterator

from trainlint.kinds.catalog import view
from trainlint.kinds.job import Job
from trainlint.kinds.kubernetes import Controller
from trainlint.kinds.pod import Workload
from trainlint.kinds.resource import Resource
from trainlint.render.manifests import looks_like_a_manifest
from trainlint.render.output import Output, Unchecked
from trainlint.source.field import Field
from trainlint.source.files import folder_of, inside
from trainlint.source.problems import InputError
from trainlint.source.scalars import Dialect
from trainlint.util.cache import cached_on_owner
from trainlint.util.suggest import misspelt

from ..unit import Unit, UnitOwner, unit_of

_NAMED_AS_A_PATCH = r"(?i)(?<![a-z])patch(?:es)?(?![a-z])[^/]*$|(?:^|/)patches/"
_SHARE_OF_A_VARIANT = 0.75


def unless_a_part(project: UnitOwner, name: str, output: Output, folder: str | None) -> Output:
    """Returns a file's output, unless it is a part or a pattern. `folder` holds the nearest kustomization."""
    if (folder and _is_json_patch(project, name)) or _is_merge_patch(project, name, output, folder):
        reason = "it looks like a patch, but no kustomization lists it"
    elif "template" in name.lower() and any(map(_is_partial_pod, _views(project, output))):
        reason = "it looks like a pod template, which a tool such as Spark completes"
    elif _is_fixture(project, name) and (output.documents or output.problems):
        reason = "it is part of a test of kuttl, Chainsaw or Kyverno"
    else:
        return output
    return Output(files={name}, unchecked=[Unchecked(name, reason)])


def unread_manifests(project: UnitOwner) -> Iterator[Unchecked]:
    """Names the files of other types that hold a manifest."""
    for name in unread_variants(project):
        yield Unchecked(name, f'it looks like a manifest; add to {project.config.name}: `include: ["{ending(name)}"]`')
    for name in project.listing.scripts:
        text = project.content_or_empty(name)
        if name not in project.listing.files and b"containers:" in text and looks_like_a_manifest(text):
            yield Unchecked(name, "the script writes a workload; move that to a template such as `job.yaml-template`")


def unread_variants(project: UnitOwner) -> Iterator[str]:
    for name in project.listing.variants:
        is_unread = name not in project.listing.files and not project.includes.readers(name)
        if is_unread and looks_like_a_manifest(project.content_or_empty(name)):
            yield name


def ending(name: str) -> str:
    """Returns a pattern for the files that end as this one does, such as `*.yaml.sample`."""
    found = re.search(r"(?:\.ya?ml[._-]|\.)[\w-]+$", name)
    return f"*{found[0]}" if found else name


def _is_fixture(project: UnitOwner, name: str) -> bool:
    """The tests of kuttl, Chainsaw and Kyverno hold parts of objects to compare with, and objects that are to fail."""
    folder, _, base = name.rpartition("/")
    if base[:1].isdigit() and re.fullmatch(r"[0-9]+-(?:assert|errors)\b.*", base):
        return True
    parent = folder.rpartition("/")[0]
    tests = f"{folder}/kyverno-test.yaml", f"{folder}/chainsaw-test.yaml", f"{parent}/chainsaw-test.yaml"
    is_in_a_test = "/.chainsaw-test/" in f"/{name}" or not project.listing.files.isdisjoint(tests)
    return is_in_a_test and name not in project.listing.named


def _is_json_patch(project: UnitOwner, name: str) -> bool:
    try:
        documents = project.files.load(name, Dialect.KUBECTL).documents if project.search.texts[name] else []
    except InputError:
        return False
    return any(document[0]["op"] and document[0]["path"] for document in documents)


def _is_merge_patch(project: UnitOwner, name: str, output: Output, folder: str | None) -> bool:
    if not output.documents and all(problem.code != "invalid-manifest" for problem in output.problems):
        return False
    if folder is None:  # it may be for `kubectl patch`
        return bool(re.search(_NAMED_AS_A_PATCH, name)) and not any(map(_is_whole, _views(project, output)))
    if "patch" in name.removeprefix(inside(folder, "")).lower().replace("dispatch", ""):
        return True
    if b"$patch" in project.search.texts[name] or _commented_out(project, folder).get(name, "").startswith("patches"):
        return True
    if folder != folder_of(name):
        resources = [] if b"selector" in project.search.texts[name] else _views(project, output)
        return any(isinstance(resource, Controller) and _is_partial(resource) for resource in resources)
    resources = _views(project, output)
    if any(map(_is_partial, resources)):
        return True
    built = project.render_overlay(folder).documents
    specs = {(document["kind"].string, document["metadata"]["name"].string): document["spec"] for document in built}
    twins = ((resource, specs.get((resource.kind, resource.name))) for resource in resources)
    return any(spec is not None and not _is_a_variant(resource, spec) for resource, spec in twins)


def _is_a_variant(resource: Resource, original: Field) -> bool:
    """Returns whether it is another take on a job: a patch would leave out most of what the job has."""
    written, full = (len(list(spec.strings(bool))) for spec in (resource.spec, original))
    return isinstance(resource, Job) and written >= _SHARE_OF_A_VARIANT * full > 0


def is_scaffold(resource: Resource) -> bool:
    """Returns whether it is as Kubebuilder writes it: a sample with no fields, or a webhook that nothing includes."""
    text = resource.field.origin.source.text
    if "/config/webhook/" in f"/{unit_of(resource).name}/":
        return "namespace: system" in text
    return resource.spec.value in (None, {"foo": "bar"}) and "Add fields here" in text


def is_a_record(resource: Resource) -> bool:
    """Returns whether it was copied from a cluster, where a controller had made it."""
    is_owned = any(owner["controller"].value is True for owner in resource.metadata["ownerReferences"])
    return is_owned and bool(resource.metadata["generateName"].value and resource.name)


def awaits_a_patch(resource: Resource, key: str) -> bool:
    """Returns whether a file that nothing lists would get a key once it is listed.

    An overlay has commented it out, or a patch for every resource of its kind sets the key.
    """
    unit = unit_of(resource)
    if unit.name in _switched_off(unit.project):
        return True
    return any(f" {key}:" in text for text in _patches_for_all(unit.project, resource.kind))


@cached_on_owner
def _patches_for_all(project: UnitOwner, kind: str) -> list[str]:
    """Returns the text of each file with a patch whose target has this kind and no name."""
    texts = (project.search.texts[name].decode(errors="replace") for name in project.search.mentioning(["target:"]))
    return [
        text
        for text in texts
        for target in re.findall(r"target:((?:\s++(?:group|version|kind|name|\w+Selector): .*)+)", text)
        if f"kind: {kind} " in " ".join([*target.split(), ""]) and "name:" not in target
    ]


@cached_on_owner
def _switched_off(project: UnitOwner) -> set[str]:
    """Returns the files that any kustomization lists in a comment."""
    return {name for folder in project.listing.kustomizations for name in _commented_out(project, folder)}


@cached_on_owner
def _commented_out(project: UnitOwner, folder: str) -> dict[str, str]:
    """Returns the files that a kustomization's comments list, each with the key that it stands under."""
    text = project.search.texts[project.listing.kustomizations[folder]].decode(errors="replace")
    entries, section = {}, ""
    for key, path in re.findall(r"(?m)^(?:# ?)?(\w+):\s*$|^ *#[ -]+(?:path: )?(\S+\.ya?ml)\s*$", text):
        section = key or section
        if path:
            entries[posixpath.normpath(f"{folder}/{path}")] = section
    return entries


def _views(project: UnitOwner, output: Output) -> list[Resource]:
    nowhere = Unit(project, ".", "file", Output)
    return [view(document, nowhere) for document in output.documents]


def _is_whole(resource: Resource) -> bool:
    return isinstance(resource, Workload) and bool(resource.metadata["name"]) and not _is_partial(resource)


def _is_partial_pod(resource: Resource) -> bool:
    return resource.kind == "Pod" and _is_partial(resource)


def _is_partial(resource: Resource) -> bool:
    return isinstance(resource, Workload) and resource.could_be_a_patch and not _misspells_image(resource.spec.value)


def _misspells_image(value: object) -> bool:
    """A typo must not turn a whole manifest into a part of one."""
    if isinstance(value, dict):
        return any(misspelt(key, ["image"]) or _misspells_image(item) for key, item in value.items() if key != "images")
    return isinstance(value, list) and any(map(_misspells_image, value))
