"""References to the variables that the job's controller injects."""

import re
from collections.abc import Iterator

from trainlint.kinds.job import Role
from trainlint.kinds.pod import Container
from trainlint.launch.command import Command
from trainlint.launch.launchers import Launch, commands_of, is_python, launches
from trainlint.lint import Finding, Fix, Label, SetValue, Severity
from trainlint.lint.premises.commands import sets_up_ranks, uses_variables
from trainlint.lint.rules import Alias
from trainlint.policies.topics import JOBS, OPERATORS, TRAINER, VOLCANO
from trainlint.project.unit import unit_of
from trainlint.util.suggest import misspelt

_OF_A_DISTRIBUTED_RUN = (
    r"(?:LOCAL_|NODE_)?RANK|(?:LOCAL_)?WORLD_SIZE|MASTER_(?:ADDR|PORT)|PET_\w+|TF_CONFIG"
    r"|JOB_COMPLETION_INDEX|V[CK]_TASK_INDEX|LWS_(?:LEADER_ADDRESS|GROUP_SIZE|WORKER_INDEX)"
)
_ASSIGNED_NAME = r"(?<![\w$({])[A-Z_]+\b"
_KUBELET_REFERENCE = r"(?<!\$)\$\((\w+)\)"
_SHELL_REFERENCE = r"(?<![$\\])\$[({]?([A-Z_]+)\b(?!:?[-=+?])"
_BARE_REFERENCE = r"\$(?:\{(\w+)\}|(\w+))"
_FOR_TORCHRUN = {
    "RANK": "PET_NODE_RANK",
    "WORLD_SIZE": "PET_NNODES",
    "MASTER_ADDR": "PET_MASTER_ADDR",
    "MASTER_PORT": "PET_MASTER_PORT",
}


@JOBS.rule(
    id="injected-variable-unexpanded",
    severity=Severity.WARNING,
    summary="Reference to a controller's variable stays as text",
    aliases=(
        Alias("operator-variable-unexpanded", OPERATORS, ("KubeflowJob",)),
        Alias("plugin-variable-unexpanded", VOLCANO, ("VolcanoJob",), Severity.ERROR),
    ),
    when=uses_variables,
)
def injected_variable_unexpanded(role: Role) -> Iterator[Finding]:
    """In an `env` value, `$(NAME)` is expanded only from earlier entries, and a controller's come last.

    So it works in `command` and `args`, but not in `env`. `$NAME` needs a shell.

    Source: kubernetes/api core/v1/types.go (EnvVar); kubeflow/trainer pkg/controller.v1/pytorch/envvar.go@v1.9.4;
    volcano-sh/volcano pkg/controllers/job/plugins/env/env.go@v1.15.1

    Example:
          # base: batch-job
          spec:
            completionMode: Indexed
            completions: 4
            template:
              spec:
                containers:
                  - name: main
        -           env: [{name: SHARD, value: $(JOB_COMPLETION_INDEX)}]
        +           args: [--shard=$(JOB_COMPLETION_INDEX)]

    Example of operator-variable-unexpanded:
          # base: pytorch-job at spec.pytorchReplicaSpecs.Master
          replicas: 1
          template:
            spec:
              containers:
                - name: pytorch
        -         env: [{name: NODE_RANK, value: $(RANK)}]
        +         args: [--node-rank=$(RANK)]

    Example of plugin-variable-unexpanded:
          # base: volcano-job
          spec:
            plugins: {env: []}
            tasks:
              - name: worker
                template:
                  spec:
                    containers:
                      - name: main
        -               command: [python, train.py, --shard, $VC_TASK_INDEX]
        +               command: [python, train.py, --shard, $(VC_TASK_INDEX)]
    """
    for container in role.pod.containers:
        if any("$" in field.value for field in container.texts) and role.injected(container):
            yield from _unexpanded_in_env(role, container)
            yield from _unexpanded_in_command(role, container)


def _unexpanded_in_env(role: Role, container: Container) -> Iterator[Finding]:
    injected = {} if role.job.PREPENDS_ITS_VARIABLES else role.injected(container)
    for name, entry in container.env.items():
        references = re.findall(_KUBELET_REFERENCE, entry["value"].string or "")
        late = [other for other in references if other in injected and other not in container.env]
        if late and name not in injected and not container.field["envFrom"]:
            yield Finding(
                f"{role.job.operator} sets {late[0]} after this entry, so {name} holds the text $({late[0]})",
                Label(entry["value"], "not expanded; use it in the command instead"),
            )


def _unexpanded_in_command(role: Role, container: Container) -> Iterator[Finding]:
    """Looks only at Python: a wrapper may evaluate its arguments, and launchers have a rule of their own."""
    injected = role.injected(container)

    def for_kubelet(found: re.Match[str]) -> str:
        name = found[1] or found[2]
        return f"$({name})" if name in injected else found[0]

    words = [field for field in container.argv if field.string and " " not in field.string]
    rewritten = [SetValue(field, re.sub(_BARE_REFERENCE, for_kubelet, field.value)) for field in words]
    edits = [edit for edit in rewritten if edit.value != edit.field.value]
    if not edits or not container.field["command"] or role.job.is_wrapped_in_shell:
        return
    steps = commands_of(role, container)
    is_direct = len(steps) == 1 and not steps[0].in_shell and is_python(steps[0].program)
    if is_direct and not any(word.written.startswith("torch.distributed") for word in steps[0].words):
        yield Finding(
            f"no shell runs this command, so {steps[0].program} gets the text {edits[0].field.value}",
            Label(edits[0].field, f"write {edits[0].value}"),
            [Label(edit.field, "also here") for edit in edits[1:]],
            Fix("let Kubernetes expand it", edits),
        )


@OPERATORS.rule(
    id="variable-not-injected",
    severity=Severity.WARNING,
    summary="Command uses a variable that this job does not get",
    aliases=(Alias("unset-rank-variable", TRAINER, ("TrainJob",), Severity.ERROR),),
    when=sets_up_ranks,
)
def variable_not_injected(role: Role) -> Iterator[Finding]:
    """Each kind gets its own variables. An unknown `$(NAME)` stays as text, and in a shell `$NAME` is empty.

    `RANK` and `MASTER_ADDR` come with the Master of a PyTorchJob or an XGBoostJob, and with Volcano's `pytorch` plugin.
    A TrainJob gets only the `PET_` variables, which torchrun reads by itself; a PyTorchJob gets most of those from
    Training Operator 1.7. `LOCAL_RANK` comes only from torchrun, to the processes that it starts. An indexed
    Job's index, Volcano's and LeaderWorkerSet's do not come along when a script is moved to another kind.

    Source: kubeflow/trainer pkg/controller.v1/pytorch/envvar.go@v1.6.0, @v1.9.4,
    pkg/runtime/framework/plugins/torch/torch.go@v2.3.0

    Example:
          apiVersion: kubeflow.org/v1
          kind: JAXJob
          metadata: {name: bert}
          spec:
            runPolicy: {cleanPodPolicy: Running}
            jaxReplicaSpecs:
              Worker:
                replicas: 2
                template:
                  spec:
        -           containers: [{name: jax, image: "train:1.0", command: [python, train.py, --id=$(RANK)]}]
        +           containers: [{name: jax, image: "train:1.0", command: [python, train.py, --id=$(PROCESS_ID)]}]

    Example of unset-rank-variable:
          # base: train-job
          spec:
            trainer:
              numNodes: 2
        -     command: [torchrun, "--node_rank=$(RANK)", train.py]
        +     command: [torchrun, train.py]
    """
    for container in role.pod.all_containers:
        has_references = container.field["volumeMounts"] or "$" in container.command_line
        if has_references and role.job.has_known_variables:
            yield from _first_unset(role, container)


def _first_unset(role: Role, container: Container) -> Iterator[Finding]:
    steps, injected = commands_of(role, container), role.injected(container)
    if any(step.variables.is_open for step in steps):
        return
    assigned = {name for field in container.argv for name in re.findall(_ASSIGNED_NAME, field.string or "")}
    unit = unit_of(role.job)
    # A template's `$NAME` is filled in before the apply. It writes `$$NAME` for what the shell is to get.
    is_template = unit.name in unit.project.listing.templates or re.search(r"\$\$[A-Z]", container.command_line)
    runs = [run for run in launches(role.job, Launch) if run.container is container]
    in_flags = [(run.command, word, None) for run in runs for words in run.flags.values() for word in words]
    elsewhere = [(step, word, Severity.WARNING) for step in steps if _starts_training(step) for word in step.words]
    for step, word, severity in (*in_flags, *elsewhere):
        is_for_the_shell = step.in_shell and "'" not in word.written and not is_template
        pattern = _SHELL_REFERENCE if is_for_the_shell else _KUBELET_REFERENCE
        for name in re.findall(pattern, word.written):
            if step.variables.in_shell(name) or name in assigned:
                continue
            is_usual = re.fullmatch(_OF_A_DISTRIBUTED_RUN, name)
            meant = _FOR_TORCHRUN.get(name) if is_usual else misspelt(name, injected)
            if is_usual or meant:
                holder = "init container" if container.is_init else role.job.kind
                yield Finding(
                    f"{role.job.operator} sets no {name} in this {holder}, so {step.program} gets no value for it",
                    Label(word.place, f"did you mean {meant}?" if meant in injected else "is not set"),
                    severity=severity if name in _FOR_TORCHRUN else Severity.WARNING,
                )
                return


def _starts_training(step: Command) -> bool:
    """Returns False for an `echo`, and for a wrapper that may fill in its arguments."""
    is_launcher = is_python(step.program) or step.program in ("torchrun", "deepspeed", "accelerate")
    return is_launcher and not any(word.written in ("-c", "--no-python", "--no_python") for word in step.words)
