"""Which units read a file."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial

from trainlint.render.file_names import CHART, has_manifest_extension
from trainlint.render.helm import Release, render_chart
from trainlint.render.helm.release import MADE_UP_NAME
from trainlint.render.kustomize.errors import INVALID, MISSING
from trainlint.render.manifests import read_template
from trainlint.render.output import Output, Unchecked
from trainlint.source.files import STDIN, folder_of, folders_above, inside
from trainlint.source.problems import Problem

from ..charts.pairing import Pairing
from ..charts.pairings import Pairings
from ..charts.unrendered import with_unrendered
from ..delivery.deliverer import Form
from ..unit import Unit, UnitOwner
from .listing import is_kustomization
from .prepared import is_template_folder, script_that_adds_resources, script_that_writes
from .unlisted import unless_a_part

Deployed = Mapping[str, Sequence[Unit]]
"""The units of deliverers, by what they start from: a kustomization's folder, a Chart.yaml, or a file."""


class UnitFinder:
    def __init__(self, project: UnitOwner) -> None:
        self._project = project
        self._listing = project.listing
        self._includes = project.includes
        self._made: dict[tuple[Form, str], Unit] = {}
        self._paired_units: dict[int, Unit] = {}

    def reading(self, names: Iterable[str], deployed: Deployed) -> list[Unit]:
        """Returns the units that read one of the files, or would if it existed."""
        names = self._listing.with_links(set(names))
        folders = self._includes.above(names | self._charts_above(names))
        return list(filter(self.is_unit, self.candidates(names, folders, deployed)))

    def candidates(self, names: set[str], folders: Iterable[str], deployed: Deployed) -> list[Unit]:
        """Returns what is built from some files and kustomizations, even if a kustomization includes it."""
        units = [unit for name in names for unit in deployed.get(name, ())]
        for folder in folders:
            units += deployed[folder] if folder in deployed else [self._unit("overlay", folder)]
        for name in self._charts_above(names):
            chart = folder_of(name)
            if name in deployed or self._includes.readers(name):
                units += deployed.get(name, ())
            elif chart in self._listing.installable_charts and not self.pairings.covers(chart):
                units.append(self._unit("chart", chart))
        units += self._paired(names, deployed)
        units += [self._unit("file", name) for name in names if name not in deployed and self._may_stand_alone(name)]
        return in_order(units)

    def is_unit(self, candidate: Unit) -> bool:
        """Returns whether a candidate is deployed by itself, and not as a part of a kustomization."""
        if candidate.deliverer is not None or candidate.form == "chart":
            return True
        name = candidate.name
        return self._includes.is_top(name) if candidate.form == "overlay" else not self._includes.readers(name)

    @cached_property
    def pairings(self) -> Pairings:
        return Pairings(self._project)

    def unpaired(self, deployed: Deployed) -> Iterator[Unchecked]:
        return (entry for entry in self.pairings.unpaired() if entry.path not in deployed)

    def _paired(self, names: set[str], deployed: Deployed) -> Iterator[Unit]:
        for number in self.pairings.reading(names):
            pairing = self.pairings.all[number]
            if self.pairings.is_overruled(pairing, deployed):
                continue
            if number not in self._paired_units:
                name = self.pairings.name_of(pairing)
                unit = Unit(self._project, name, "chart", partial(self._release, pairing, name))
                unit.is_further_release = number != self.pairings.reading([pairing.chart])[0]
                unit.made_up_name = "" if pairing.release_name else pairing.made_up_name
                unit.rank, self._paired_units[number] = number, unit
            yield self._paired_units[number]

    def _charts_above(self, names: Iterable[str]) -> set[str]:
        return {inside(chart, CHART) for name in names for chart in self._listing.charts_above(name)}

    def _may_stand_alone(self, name: str) -> bool:
        if name not in self._listing.files or is_kustomization(name) or self._listing.is_part_of_a_chart(name):
            return False
        text = self._project.search.texts[name]
        if b"kind" in text or b"apiVersion" in text or name in self._project.search.unreadable:
            return True
        is_named = name in self._listing.named and has_manifest_extension(name)
        return is_named or (b"path" in text and self._includes.nearest(name) is not None)  # it may be a JSON patch

    def _unit(self, form: Form, name: str) -> Unit:
        if (form, name) not in self._made:
            render = {"overlay": self._overlay, "chart": self._chart, "file": self._file}[form]
            self._made[form, name] = Unit(self._project, name, form, partial(render, name))
            self._made[form, name].made_up_name = MADE_UP_NAME if form == "chart" else ""
        return self._made[form, name]

    def _overlay(self, folder: str) -> Output:
        if self._includes.is_component(folder):
            return Output(unchecked=[Unchecked(folder, "no kustomization includes this Component")])
        output = self._project.render_overlay(folder)
        reason = next(filter(None, map(self._made_locally, output.problems)), None)
        if is_template_folder(folder) and any(problem.code in (MISSING, INVALID) for problem in output.problems):
            reason = reason or "it is a template, which does not build until it is copied and completed"
        if not output.documents and not output.problems and not output.unchecked:
            fleet = (inside(above, "fleet.yaml") for above in (folder, *folders_above(folder)))
            script = next((name for name in fleet if name in self._listing.files), None)  # it pipes in a chart
            script = script or script_that_adds_resources(self._project, folder)
            reason = script and f"it has no resources until {script} adds them"
        return Output(files=output.files, unchecked=[Unchecked(folder, reason)]) if reason else output

    def _made_locally(self, problem: Problem) -> str | None:
        """Says why a missing file was never meant to be in the repo, such as the `.env` of a Secret."""
        if problem.code != MISSING:
            return None
        project = self._project
        named = project.kustomizer.references(folder_of(problem.span.file)).files
        missing = [name for name in named if not project.files.exists(name)]
        tracked = [name for name in missing if not project.ignored.would_be_ignored(name)]
        if missing and not tracked:
            return f"it needs {missing[0]}, which git ignores and which is not here"
        scripts = [script_that_writes(project, name) for name in tracked]
        return f"it needs {tracked[0]}, which {scripts[0]} writes" if scripts and all(scripts) else None

    def _chart(self, folder: str) -> Output:
        project = self._project
        release = Release(project.kubernetes_for(folder), may_get_more=True)
        output = project.renders.get((CHART, folder), partial(render_chart, project.files, folder, release), [folder])
        return output if self.pairings.reading([folder]) else with_unrendered(project, folder, output)

    def _release(self, pairing: Pairing, name: str) -> Output:
        output = pairing.render(self._project, name)
        is_only_release = self.pairings.covers(pairing.chart) and len(self.pairings.reading([pairing.chart])) == 1
        is_named = is_only_release and pairing.basis != "flags"
        return with_unrendered(self._project, pairing.chart, output) if is_named else output

    def _file(self, name: str) -> Output:
        project = self._project
        output = project.render_file(name, name in self._listing.named)
        if name == STDIN:
            return output
        if any(problem.code == "unfilled-template" for problem in output.problems):
            written = read_template(project.files, name)
            output = written._replace(problems=[]) if written.documents else output
        return unless_a_part(project, name, output, self._includes.nearest(name))


def in_order(units: Iterable[Unit]) -> list[Unit]:
    """Returns each unit once, in an order that does not depend on how they were found."""
    return sorted(dict.fromkeys(units), key=lambda unit: (unit.name, unit.form, unit.rank))
