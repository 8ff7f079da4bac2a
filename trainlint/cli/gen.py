import os
import sys

import click

from trainlint.config.config import Config
from trainlint.config.root import CONFIG_NAME, find_root
from trainlint.gen import output, overlays
from trainlint.gen.generate import COMMAND, Generated, generate
from trainlint.gen.spec import library as specs
from trainlint.source.files import Files
from trainlint.source.generated import Header
from trainlint.source.problems import CannotRunError, InputError
from trainlint.source.wording import count

from .console import FINDINGS, note, show, show_problems
from .options import colour_option
from .stale import show_diff


@click.command("gen")
@click.argument("paths", metavar="[SPEC]...", nargs=-1, type=click.Path())
@click.option("--check", "only_check", is_flag=True, help="Write nothing; print the diff, and exit 1 if there is one.")
@colour_option
def command(paths: tuple[str, ...], only_check: bool) -> None:
    """Expand the specs under specs/ into kustomize overlays under overlays/.

    A SPEC is a file or a folder; it also selects the specs that extend it. With none, all are expanded, and the
    overlays of deleted specs are removed.

    \b
    Example:
      trainlint gen specs/bert.yaml
    """
    files = Files(find_root())
    config = _config(files)
    for line in dict.fromkeys(line for name in (None, *config.environments) for line in config.targets(name).notes()):
        note(f"note: {line}")
    library = specs.Library(files, config)
    chosen = _chosen(library, paths) if paths else None

    def owns(header: Header) -> bool:
        return header.command == COMMAND and (chosen is None or header.made_from in chosen)

    try:
        generated = generate(library, chosen)
        changes = output.compare(files, overlays.FOLDER, generated.files, owns)
    except InputError as error:
        show_problems(error.problems)
        note(f"{count(len(set(error.problems)), 'mistake')}. Nothing was written.")
        sys.exit(FINDINGS)
    if not generated.specs and not changes:
        note(f"There is no spec under {specs.FOLDER}/. `trainlint init` writes a first one.")
    elif only_check and changes:
        show_diff(changes)
        note(f"{count(len(changes), 'file is', 'files are')} stale. Run `trainlint gen`.")
        sys.exit(FINDINGS)
    else:
        output.apply(files, changes)
        show(_summary(generated, changes))


def _config(files: Files) -> Config:
    """Where the config is wrong, the mistakes that the specs show without it come out with its own."""
    try:
        return Config.read(files)
    except InputError as error:
        raise InputError(*error.problems, *specs.Library(files, Config()).own_mistakes()) from None


def _chosen(library: specs.Library, paths: tuple[str, ...]) -> set[str] | None:
    """None for all. A file that is gone is chosen too, so that its overlays go."""
    names = [library.files.name(path) for path in paths]
    if {".", CONFIG_NAME, specs.FOLDER} & set(names):
        return None
    chosen = set()
    for path, name in zip(paths, names, strict=True):
        if found := library.readers.get(name):
            chosen |= found
        elif os.path.exists(path):
            raise CannotRunError(f"{path} is not a spec under {specs.FOLDER}/, and none extends it")
        elif _has_overlays(library.files, name):
            chosen.add(name)
        else:
            raise CannotRunError(f"{path} does not exist")
    return chosen


def _has_overlays(files: Files, spec: str) -> bool:
    return bool(output.compare(files, overlays.FOLDER, {}, lambda header: header == Header(COMMAND, spec)))


def _summary(generated: Generated, changes: list[output.Change]) -> str:
    before = {line for change in changes for line in (change.old or "").splitlines(keepends=True)[:2]}
    runs = [(generated.runs[change.name], change.name) for change in changes if change.name in generated.runs]
    new = [f"  {run}  {os.path.dirname(name)}\n" for run, name in runs if overlays.run_line(run) not in before]
    whole = f"{count(generated.specs, 'spec')}, {count(len(generated.runs), 'run')}"
    started = count(len(new), "new run") + (":" if new else ".")
    return f"{whole}: {output.summary(changes)}. {started}\n{''.join(new)}"
