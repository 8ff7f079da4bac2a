"""Specs to the text of their overlays."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from trainlint.source.generated import Header
from trainlint.source.problems import InputError, Problem

from .objects import Objects, objects_of
from .overlays import KUSTOMIZATION, Placed, lay_out
from .run import Run
from .spec.job import BASE, JobSpec, Variant
from .spec.layers import CODE, first_entry
from .spec.library import Library
from .spec.sweep import describe

COMMAND = "gen"
_REQUIRED = "required"


class Generated(NamedTuple):
    files: dict[str, str]
    runs: dict[str, str]
    """The name of the run that each kustomization starts."""
    specs: int


def generate(library: Library, chosen: Collection[str] | None = None) -> Generated:
    """For the chosen specs, or all. Raises InputError, with every mistake."""
    files: dict[str, str] = {}
    runs: dict[str, str] = {}
    problems: list[Problem] = []
    jobs: dict[str, JobSpec] = {}
    done = 0
    for name in library.names:
        is_chosen = chosen is None or name in chosen
        try:
            spec = JobSpec(library, name)
            if (first := jobs.setdefault(spec.name, spec)) is not spec and (is_chosen or first.file in (chosen or ())):
                message = f"{first.file} is called {spec.name} too, and their overlays would be the same files"
                problems.append(Problem(CODE, message, spec.name_field.span, "give one of them another `name`"))
            if is_chosen and (placed := _placed_runs(spec)):
                header = str(Header(COMMAND, name))
                files |= {file: header + text for file, text in lay_out(spec.name, placed, _common_objects(spec))}
                runs |= {f"{run.folder(spec.name)}/{KUSTOMIZATION}": run.name for run in placed}
                done += 1
        except InputError as error:
            problems += error.problems if is_chosen else ()
    if problems:
        raise InputError(
            *(problem._replace(code=CODE) if problem.code == _REQUIRED else problem for problem in problems)
        )
    return Generated(files, runs, done)


def run_of(spec: JobSpec, environment: str, variant: Variant) -> Run:
    """Raises InputError."""
    settings, library = variant.settings, spec.library
    roles = settings.values.get("roles", {})
    lacking = [key for key in ("framework", "image") if key not in settings.values]
    for key in lacking:
        if key not in variant.spoilt and not (key == "image" and "roles" in variant.spoilt and roles):
            message = f"{key} is required, here or in trainlint.yaml"
            settings.problems.append(Problem(_REQUIRED, message, first_entry(spec.document).origin.key_span))
    if lacking or "backend" in variant.spoilt:
        raise InputError(*settings.problems)
    return Run(spec.name, environment, settings, library.config.targets(environment), library.files)


def _placed_runs(spec: JobSpec) -> list[Placed]:
    """Nothing for a spec that is only a part of others. Raises InputError."""
    placed: list[Placed] = []
    problems: list[Problem] = []
    for environment in spec.environments:
        try:
            placed += _placed_in(spec, environment)
        except InputError as error:
            problems += error.problems
    is_incomplete = bool(problems) and all(problem.code == _REQUIRED for problem in problems)
    if is_incomplete and spec.file in spec.library.extended:
        return []
    if problems or spec.problems:
        raise InputError(*spec.problems, *problems)
    return placed


def _placed_in(spec: JobSpec, environment: str) -> Iterator[Placed]:
    points: dict[str, Variant] = {}
    for variant in spec.variants(environment):
        run = run_of(spec, environment, variant)
        objects = objects_of(run)
        if (twin := points.setdefault(run.name, variant)) is not variant:
            message = f"the points {describe(twin.point)} and {describe(variant.point)} give the same run"
            differing = (
                field
                for name, field in variant.point.items()
                if field.value != twin.point.get(name, spec.document).value
            )
            span = next(differing, first_entry(spec.document)).span
            run.settings.problems.append(Problem(CODE, message, span, "use it in a value, as {{ name }}"))
        if run.settings.problems:
            raise InputError(*run.settings.problems)
        yield Placed(environment, variant.folder, run.name, run.get("namespace"), objects)


def _common_objects(spec: JobSpec) -> Objects | None:
    """None where a job needs what its environments say."""
    try:
        run = run_of(spec, BASE, next(spec.variants(BASE)))
        objects = objects_of(run)
    except InputError:
        return None
    return None if run.settings.problems else objects
