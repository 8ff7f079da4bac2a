import sys

import click

from trainlint.gen import output
from trainlint.gen.argocd.generate import FOLDER, ROOT, generate, owns
from trainlint.source.problems import InputError
from trainlint.source.wording import count

from .console import FINDINGS, note, show, show_problems
from .options import colour_option, open_project
from .stale import show_diff


@click.command("argocd")
@click.option("--check", "only_check", is_flag=True, help="Write nothing; print the diff, and exit 1 if there is one.")
@colour_option
def command(only_check: bool) -> None:
    """Write the Argo CD objects that deliver the overlays, under argocd/.

    They are an Application for each overlay, generated or hand-written; the AppProject that permits what those deploy;
    a root Application that starts it all; and a patch to argocd-cm with health checks for the job kinds.

    \b
    Example:
      trainlint argocd && kubectl apply --filename argocd/root.yaml
    """
    project = open_project()
    try:
        generated = generate(project)
        changes = output.compare(project.files, FOLDER, generated.files, owns)
    except InputError as error:
        show_problems(error.problems)
        note(f"{count(len(set(error.problems)), 'mistake')}. Nothing was written.")
        sys.exit(FINDINGS)
    for message in generated.notes:
        note(message)
    if not generated.files:
        note("There is no overlay to deliver. `trainlint gen` writes them from specs.")
    elif only_check and changes:
        show_diff(changes)
        note(f"{count(len(changes), 'file is', 'files are')} stale. Run `trainlint argocd`.")
        sys.exit(FINDINGS)
    else:
        output.apply(project.files, changes)
        show(f"{count(generated.overlays, 'overlay')}: {output.summary(changes)}.\n")
        if any(change.name == ROOT and change.new for change in changes):
            note(f"Once this is merged, run: kubectl apply --filename {ROOT}")
