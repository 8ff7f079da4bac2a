"""Applies `helmCharts`, for the charts that are in the repo."""

from trainlint.kinds.targets import Targets
from trainlint.source.field import Field
from trainlint.source.files import inside
from trainlint.source.problems import InputError
from trainlint.source.scalars import Dialect

from ...file_names import CHART
from ...helm import Release, render_chart
from ..errors import UnsupportedError
from ..folders import Folder
from ..reading import named
from ..references import chart_path
from ..state import State, check_distinct


def inflate(state: State, folder: Folder, entry: Field, settings: Field) -> None:
    """Adds what `kustomize build --enable-helm` makes of one entry. `settings` is the kustomization."""
    chart = folder.locate(chart_path(entry, settings["helmGlobals"]["chartHome"]))
    state.files.update((chart, inside(chart, CHART)))
    if not folder.files.is_file(inside(chart, CHART)):
        raise UnsupportedError("a Helm chart that is not in the repo is never fetched", entry)
    release = Release(
        kubernetes=Targets()["kubernetes"],
        requested_at=entry["name"].span,
        name=entry["releaseName"].text or "release-name",
        namespace=entry["namespace"].text or settings["namespace"].text,
        inline_values=_values(folder, entry),
        kube_version=entry["kubeVersion"].text,
        api_versions=[version.text for version in entry["apiVersions"] if version.text],
        includes_crds=entry["includeCRDs"].value is True,
        includes_hooks=entry["skipHooks"].value is not True,
        includes_tests=entry["skipTests"].value is not True,
    )
    output = render_chart(folder.files, chart, release)
    state.files.update(output.files)
    state.values += output.values
    if output.problems:
        raise InputError(*output.problems)
    if output.unchecked:
        raise UnsupportedError(f"{chart} is not rendered: {output.unchecked[0].reason}", entry)
    state.objects += [obj._replace(lacks_chart_namespace=not obj.namespace) for obj in map(named, output.documents)]
    check_distinct(state.objects, entry)


def _values(folder: Folder, entry: Field) -> list[Field]:
    """Returns the values, of which the last win."""

    def read(path: Field) -> list[Field]:
        return list(folder.files.load(folder.file(path), Dialect.KUBECTL).documents) if path.string else []

    values, inline = read(entry["valuesFile"]), entry["valuesInline"]
    if inline.value:
        orders = {"merge": [inline, *values], "replace": [inline]}
        values = orders.get(entry["valuesMerge"].string or "", [*values, inline])
    return [*values, *(document for path in entry["additionalValuesFiles"] for document in read(path))]
