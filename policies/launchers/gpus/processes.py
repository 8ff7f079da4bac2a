"""The processes that a launcher starts in a pod, against the pod's GPUs."""

import re
from collections.abc import Iterator

from trainlint.kinds.job import Job, Role
from trainlint.kinds.nodes import node_label
from trainlint.kinds.pod import Container
from trainlint.launch.launchers import (
    Launch,
    NodeLauncher,
    PlainPython,
    commands_of,
    is_python,
    launches,
    launches_in,
    surely_runs,
    ways_to_train,
)
from trainlint.launch.launchers.python import SPAWNS
from trainlint.launch.programs import program_of
from trainlint.lint import Finding, Fix, Label, Severity
from trainlint.lint.premises.commands import has_launcher
from trainlint.lint.premises.jobs import is_set_up_for_torchrun
from trainlint.lint.rules import Alias
from trainlint.policies._fixes import apply
from trainlint.policies._words import label, rewrite
from trainlint.policies.topics import LAUNCHERS, TRAINER
from trainlint.util.text import pluralize

_NEURON = ("aws.amazon.com/neuron", "aws.amazon.com/neurondevice")


def _mismatch(
    container: Container, number: int, run: Launch | None, at: Label, fix: Fix | None, cause: str = ""
) -> Finding | None:
    """Compares the processes with the container's GPUs. `run` is None if the image's entry point starts them."""
    gpus = container.gpus
    if not gpus or number < 1 or number == gpus:
        return None
    if number > gpus:
        effect, is_meant = "fail for lack of a device", run is not None and _uses_gloo(run)
    else:
        effect, is_meant = "idle", run is not None and _may_share_gpus(run)
    is_by_launcher = run is not None and run.FAMILY != "lightning" and not isinstance(run, PlainPython)
    is_sure = number > gpus and is_by_launcher and not container.may_see_all_gpus
    finding = Finding.between(
        f"{cause}{run.name if run else 'the launcher'} starts {pluralize(number, 'process', 'processes')} in a pod "
        f"with {pluralize(gpus, 'GPU')}, so {abs(number - gpus)} will {effect}",
        at,
        *([] if at.place is container.gpu_fields[0] else [Label(container.gpu_fields[0], pluralize(gpus, "GPU"))]),
        fix=fix,
        severity=Severity.ERROR if is_sure else Severity.WARNING,
    )
    return None if is_meant else finding


def _uses_gloo(run: Launch) -> bool:
    """Many jobs that train with NCCL set `GLOO_SOCKET_IFNAME` as well."""
    settings = (name + word.spelling for name, word in run.command.variables.items() if not name.startswith("GLOO_"))
    code = program.text if (program := program_of(run)) and "nccl" not in program.text.lower() else ""
    return any("gloo" in text.lower() for text in (run.command.line, code, *settings))


def _may_share_gpus(run: Launch) -> bool:
    others = [other for other in launches(run.role.job, Launch) if other.container is run.container]
    are_side_by_side = len(others) > 1 and (len(ways_to_train(run.role, 0)) > 1 or run.container_mentions("&\n", "& "))
    hides_some = run.device_mask and run.gpus != run.container.gpus
    is_meant = run.flag("no-python", "gpu-ids") or hides_some or run.mentions("vllm", "device_map")
    return are_side_by_side or bool(is_meant)


def _counting_runs(role: Role) -> list[NodeLauncher]:
    """Returns each launcher that a pod starts, and each script that is told how many processes to start."""
    runs = [run for run in launches_in(role) if isinstance(run, NodeLauncher)]
    if not all(map(surely_runs, runs)):  # the pod's index may decide
        pods = (0, max((role.count or 1) - 1, 0))
        runs = [run for index in pods for run in launches_in(role, index) if isinstance(run, NodeLauncher)]
    counting = (run for run in runs if not isinstance(run, PlainPython) or run.process_count)
    return list({(run.word.field.path, run.word.start): run for run in counting if surely_runs(run)}.values())


def _written_counts(job: Job) -> Iterator[tuple[NodeLauncher, str, Label, Fix | None]]:
    """Yields each launcher with its count of processes, where that is written, and a fix that matches the GPUs."""
    for run in (run for role in job.roles for run in _counting_runs(role)):
        word, fitting = run.setting("nproc-per-node"), run.container.gpus or 1
        if word and word.text is None and word.written.strip('"') in ("$(nproc)", "`nproc`"):
            word = word._replace(text="cpu")
        if (word and word.text is None) or run.rejection:
            continue
        if word is None:
            yield run, "1", label(run.word, "starts one process by default"), None
        elif (word.variable or word).written or not (count := job.processes):
            counts_pods_own = run.FAMILY != "accelerate" or run.setting("nnodes") is None
            fix = rewrite(word, fitting, f"set the processes to {fitting}") if counts_pods_own else None
            yield run, word.spelling, label(word, f"{word.text} for each pod"), fix
        elif not count.computed_for:
            yield run, word.spelling, Label(count.field, f"{word.text} for each pod"), apply(count.fit(fitting))


def _neuron_cores(role: Role, container: Container) -> int:
    """A device has two cores on trn1 and inf2, and up to eight elsewhere."""
    if not any("neuron" in name for name in container.requests):
        return 0
    machine = node_label(role, "node.kubernetes.io/instance-type").string or ""
    each = 2 if re.search("trn1|inf2", machine) else 8
    cores = {"aws.amazon.com/neuroncore": 1, "aws.amazon.com/neuron": each, "aws.amazon.com/neurondevice": each}
    return sum(cores.get(name, 0) * _number(str(amount.value)) for name, amount in container.requests.items())


def _number(text: str) -> int:
    return int(text) if re.fullmatch(r"[0-9]{1,9}", text) else 0


@LAUNCHERS.rule(
    id="processes-exceed-gpus",
    severity=Severity.ERROR,
    summary="Launcher starts more processes than there are GPUs",
    when=has_launcher,
)
def processes_exceed_gpus(job: Job) -> Iterator[Finding]:
    """Each process takes the GPU of its local rank. Those without one stop with "invalid device ordinal".

    If they share one instead, NCCL stops with "Duplicate GPU detected". The count comes from `--nproc-per-node`, else
    from `nprocPerNode`. `gpu` with no GPU fails too. Ranks on CPUs, and those that name gloo, are not reported.
    A container that is privileged or sets `NVIDIA_VISIBLE_DEVICES` may see all of its node's GPUs, and gets a warning.

    Source: pytorch/pytorch torch/distributed/run.py, https://github.com/NVIDIA/nccl-tests/issues/54

    Example:
          # base: batch-job at spec.template.spec.containers[0]
        - command: [torchrun, --nproc-per-node=8, train.py]
        + command: [torchrun, --nproc-per-node=1, train.py]
          resources: {limits: {nvidia.com/gpu: 1}}
    """
    for run, count, at, fix in _written_counts(job):
        container = run.container
        if count == "gpu" and container.gpus == 0 and not container.may_have_devices:
            message = "torchrun is to start one process for each GPU, but the pod asks for none, so it stops at start"
            yield Finding(message, at, fix=fix, severity=Severity.WARNING)
        elif count == "cpu" and container.gpus:
            message = f"{run.name} starts a process for each CPU in a pod with {pluralize(container.gpus, 'GPU')}"
            yield Finding(f"{message}, so most will fail for lack of a device", at, severity=Severity.WARNING)
        elif (cores := _neuron_cores(run.role, container)) and _number(count) > cores:
            message = f"{run.name} starts {count} processes in a pod with at most {pluralize(cores, 'NeuronCore')}"
            yield Finding(f"{message}, so the others fail", at, severity=Severity.WARNING)
        elif _number(count) > (container.gpus or 0) and (found := _mismatch(container, _number(count), run, at, fix)):
            yield found


@LAUNCHERS.rule(
    id="processes-leave-gpus",
    severity=Severity.WARNING,
    summary="Launcher starts fewer processes than there are GPUs",
    when=has_launcher,
)
def processes_leave_gpus(job: Job) -> Iterator[Finding]:
    """Each process normally drives one GPU, so the rest of the pod's GPUs idle.

    Without a flag or a variable torchrun starts one process. Ignore this where a process drives several GPUs on
    purpose. A container that hides GPUs with `CUDA_VISIBLE_DEVICES`, or starts different launchers, is not reported.
    accelerate's `num_processes` counts the processes of all machines. With `KubeflowEnvironment`, Lightning starts
    one process, whatever `devices` says.

    Source: pytorch/pytorch torch/distributed/run.py

    Example:
          # base: batch-job at spec.template.spec.containers[0]
        - command: [torchrun, --nproc-per-node=4, train.py]
        + command: [torchrun, --nproc-per-node=8, train.py]
          resources: {limits: {nvidia.com/gpu: 8}}
    """
    for run, count, at, fix in _written_counts(job):
        container = run.container
        devices = sum(_number(str(amount.value)) for name, amount in container.requests.items() if name in _NEURON)
        if _number(count) < (container.gpus or 0) and (found := _mismatch(container, _number(count), run, at, fix)):
            yield found
        elif 0 < _number(count) < devices and not _may_share_gpus(run) and not run.container_mentions("NEURON_RT_NUM"):
            message = f"{run.name} starts {pluralize(_number(count), 'process', 'processes')} in a pod with {devices}"
            yield Finding(f"{message} Neuron devices, so most of their cores will idle", at)


@TRAINER.rule(
    id="processes-differ-from-gpus",
    severity=Severity.ERROR,
    summary="Processes on a node do not match its GPUs",
    when=is_set_up_for_torchrun,
)
def processes_differ_from_gpus(job: Job) -> Iterator[Finding]:
    """Each rank takes one GPU: more ranks than GPUs fail, and fewer leave GPUs idle.

    Without `numProcPerNode`, Trainer starts one rank for each CPU unless `resourcesPerNode` names a resource with "gpu"
    in it. A MIG slice has no such name, and a GPU that 2.3 merges in from the runtime is not looked at. Trainer 2.0
    needs the GPU among the requests as well as the limits.

    Source: kubeflow/trainer pkg/runtime/framework/plugins/torch/torch.go@v2.3.0 and @v2.0.1

    Example:
          # base: train-job
          spec:
            trainer:
              command: [torchrun, train.py]
        +     numProcPerNode: 1
              resourcesPerNode: {limits: {cpu: 6, nvidia.com/mig-1g.10gb: 1}}
    """
    count = job.processes
    if not count or not count.number or not (container := count.computed_for) or not container.gpus:
        return
    runs = launches(job, Launch)
    run = next((run for run in runs if run.takes_the_controllers_count), None)
    is_for_torchrun = any("PET_NPROC_PER_NODE" in role.injected(container) for role in job.roles)
    if run or (is_for_torchrun and not runs and not container.field["command"]):
        at, fix = Label(count.field or container.gpu_fields[0], "decides the count"), apply(count.fit(container.gpus))
        if found := _mismatch(container, count.number, run, at, fix, count.cause):
            yield found


@LAUNCHERS.rule(
    id="missing-torchrun",
    severity=Severity.WARNING,
    summary="Job is set up for torchrun, but starts plain python",
    silences=("variable-not-injected", "unset-rank-variable", "gpus-without-process"),
    affects="spec",
    aliases=(
        Alias("pytorchjob-without-torchrun", LAUNCHERS, ("PyTorchJob",)),
        Alias("trainjob-without-torchrun", TRAINER, ("TrainJob",)),
    ),
    when=is_set_up_for_torchrun,
)
def missing_torchrun(role: Role) -> Iterator[Finding]:
    """A TrainJob, and a PyTorchJob's `nprocPerNode` and `elasticPolicy`, set only variables that torchrun reads.

    Plain `python` starts one process a pod. With no `RANK` it fails or trains alone. With a number in `nprocPerNode`,
    `WORLD_SIZE` is pods times that number, so it waits for ranks that never start. A script may start its own
    processes: one whose arguments speak of that is not reported.

    Source: kubeflow/trainer pkg/controller.v1/pytorch/envvar.go@v1.9.4, pkg/runtime/framework/plugins/torch@v2.3.0,
    https://github.com/kubeflow/trainer/issues/1992

    Example:
          # base: pytorch-job
          spec:
            nprocPerNode: "4"
            pytorchReplicaSpecs:
              Master:
                replicas: 1
                template:
        -         spec: {containers: [{name: pytorch, image: "train:1.0", command: [python, train.py]}]}
        +         spec: {containers: [{name: pytorch, image: "train:1.0", command: [torchrun, train.py]}]}

    Example of trainjob-without-torchrun:
          # base: train-job
          spec:
            trainer:
              numNodes: 4
        -     command: [python, train.py]
        +     command: [torchrun, train.py]
    """
    container = role.main_container
    if not container or "python" not in container.command_line:
        return
    effect = _effect_without_torchrun(role, container)
    steps = commands_of(role, container) if effect and not launches(role.job, Launch) else []
    if not steps or not is_python(steps[-1].program) or len(steps[-1].words) < 2:
        return
    python, *arguments = steps[-1].words
    first = arguments[0].written
    if first not in ("-c", "-") and not any(SPAWNS.search(word.written) for word in arguments):
        takes_script = first == "-m" or not first.startswith("-")
        yield Finding(
            f"{role.name} runs plain python, so {effect}",
            label(python, "start it with torchrun"),
            fix=rewrite(python, "torchrun", "start it with torchrun") if takes_script else None,
        )


def _effect_without_torchrun(role: Role, container: Container) -> str | None:
    if role.needs_torchrun:
        sets_its_own = re.search("PET_|MASTER_ADDR", container.command_line) or "MASTER_ADDR" in container.env
        return None if sets_its_own else "the pods get no RANK or MASTER_ADDR, and fail or train alone"
    count = role.job.processes
    if not count or not count.field or count.computed_for or count.asked == 1:
        return None
    if role.injected(container).get("WORLD_SIZE") not in (None, str(role.job.pod_count)):
        return f"each pod starts one process and waits for the others of its {count.asked}, which WORLD_SIZE counts"
    if (container.gpus or 0) > 1:
        return f"{count.field.key} has no effect: each pod starts one process for its {container.gpus} GPUs"
    return None
