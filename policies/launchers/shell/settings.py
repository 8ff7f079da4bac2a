"""Arguments and variables of a container that its own script loses."""

import re
from collections.abc import Iterator

from trainlint.kinds.job import Role
from trainlint.launch.launchers import Launch, launches_in, trainer_of
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.commands import runs_a_shell
from trainlint.policies._words import label
from trainlint.policies.topics import LAUNCHERS

_READS_ARGUMENTS = r"\$\{?[1-9#]|\b(?:shift|getopts|for|while|eval|source)\b|(?m:^\s*\. )|\$\{[@*][^}]|\$\{\w+\[[^@*]"


@LAUNCHERS.rule(
    id="script-drops-setting",
    severity=Severity.WARNING,
    summary="Script loses what the manifest gives it",
    when=runs_a_shell,
)
def script_drops_setting(role: Role) -> Iterator[Finding]:
    """The `args` of a container reach the training only if its script passes them on with `"$@"`. A variable in `env`
    has no effect if the script sets it without looking at it, where `${NAME:-default}` would have kept it.

    Source: POSIX, Shell Command Language (Positional Parameters)

    Example:
          # base: config-map
          data:
            run.sh: |
        -     exec python train.py
        +     exec python train.py "$@"
          ---
          # base: batch-job at spec.template.spec
          volumes: [{name: code, configMap: {name: settings}}]
          containers:
            - name: main
              image: train:1.0
              command: [bash, /code/run.sh]
              args: [--epochs=40]
              volumeMounts: [{name: code, mountPath: /code}]
    """
    run = trainer_of(role)
    script = run.command.script if run else None
    if run and script and not script.is_operand and (finding := _lost_argument(run) or _lost_variable(run)):
        yield finding


def _lost_argument(run: Launch) -> Finding | None:
    position = run.command.position
    if not position or position.outer or re.search(_READS_ARGUMENTS, run.command.script_text):
        return None
    argv = run.container.argv
    start = next((index for index, field in enumerate(argv) if (field.text or "").endswith(".sh")), len(argv))
    steps = [step for step in run.steps if step.program not in ("echo", "printf")]
    used = [word.field.path for step in steps for word in step.words]
    # What holds the arguments may have been expanded in a way that is not followed.
    holders = ["[@*]", *re.findall(r"\b(\w+)\+?=[^\n]*\$\{?[@*]", run.command.script_text)]
    written = " ".join(word.written for step in steps for word in step.words)
    may_pass_them = re.search(rf"\$\{{?(?:{'|'.join(holders)})", written)
    if not argv[start + 1 :] or may_pass_them or any(field.path in used for field in argv[start + 1 :]):
        return None
    message = f"the script does not pass its arguments on, so {run.name} never gets {argv[start + 1].as_written}"
    return Finding(message, label(run.command.words[-1], 'add "$@"'), [Label(argv[start + 1])])


def _lost_variable(run: Launch) -> Finding | None:
    for name, entry in run.container.env.items():
        given, final = entry["value"], run.command.variables.get(name)
        seen = (other.command.variables.get(name, final) for other in launches_in(run.role))  # as by a download before
        is_replaced = "$" not in (given.text or "$") and all(it and it.text not in (None, given.text) for it in seen)
        if is_replaced and final and name not in run.role.injected(run.container) and not run.container_expands(name):
            message = f"the script sets {name} to {final.text}, so this value has no effect"
            return Finding(message, Label(given), [Label(final.place, f"write ${{{name}:-...}}")])
    return None
