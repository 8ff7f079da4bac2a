"""Tells a manifest from a patch, in a file below a kustomization that does not list it."""

from typing import TYPE_CHECKING

from trainlint.kinds.catalog import view
from trainlint.kinds.pod import Workload
from trainlint.kinds.resource import Resource
from trainlint.source.files import inside
from trainlint.source.problems import InputError
from trainlint.source.scalars import Dialect

from ..output import Output, Unchecked
from ..unit import Unit

if TYPE_CHECKING:
    from ..project import Project


def read_beside(project: "Project", name: str, output: Output, folder: str, is_sibling: bool) -> Output:
    """`output` is the file read as a manifest, and `folder` holds the nearest kustomization."""
    if _is_json_patch(project, name) or _is_merge_patch(project, name, output, folder, is_sibling):
        return Output(files={name}, unchecked=[Unchecked(name, "it looks like a patch, but no kustomization lists it")])
    return output


def _is_json_patch(project: "Project", name: str) -> bool:
    try:
        documents = project.files.load(name, Dialect.KUBECTL).documents if project.search.texts[name] else []
    except InputError:
        return False
    return any(document[0]["op"] and document[0]["path"] for document in documents)


def _is_merge_patch(project: "Project", name: str, output: Output, folder: str, is_sibling: bool) -> bool:
    if not output.documents and all(problem.code != "invalid-manifest" for problem in output.problems):
        return False
    if "patch" in name.removeprefix(inside(folder, "")).lower().replace("dispatch", ""):
        return True
    if b"$patch" in project.search.texts[name]:
        return True
    if not is_sibling:
        return False
    nowhere = Unit(project, name, "file", Output)
    resources = [view(document, nowhere) for document in output.documents]
    if any(map(_is_partial, resources)):
        return True
    built = project.kustomizer.render(folder).documents
    names = {(document["kind"].string, document["metadata"]["name"].string) for document in built}
    return any((resource.kind, resource.name) in names for resource in resources)


def _is_partial(resource: Resource) -> bool:
    if not isinstance(resource, Workload):
        return False
    pods = resource.pods
    return not pods or not all(pod.containers and all(one.field["image"] for one in pod.containers) for pod in pods)
