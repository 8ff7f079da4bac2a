"""GPUs that a job holds and none of its processes will use."""

import re
from collections.abc import Iterator

from trainlint.kinds.job import Job, Role
from trainlint.launch.argv import main_commands
from trainlint.launch.interpreters import is_python
from trainlint.launch.launchers import (
    Launch,
    Mpirun,
    NodeLauncher,
    PlainPython,
    Ray,
    launches_in,
    leading_launch,
    surely_runs,
    trainer_of,
)
from trainlint.launch.model import hosts_of
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.commands import has_many_gpus
from trainlint.policies._words import label, rewrite
from trainlint.policies.launchers._jobs import gpu_labels
from trainlint.policies.topics import LAUNCHERS
from trainlint.util.text import pluralize

_ONLY_PREPARES = ("set", "cd", "export", "echo", "mkdir", "apt-get", "apt")


@LAUNCHERS.rule(
    id="gpus-without-process",
    severity=Severity.WARNING,
    summary="No process uses some of the job's GPUs",
    when=has_many_gpus,
)
def gpus_without_process(role: Role) -> Iterator[Finding]:
    """A rank normally drives one GPU. The others idle if a pod's only rank is a plain script, if mpirun or deepspeed
    starts fewer ranks than the job has GPUs, or if `CUDA_VISIBLE_DEVICES` or `ray start --num-gpus` hides some.
    All idle if the script ends after `pip install`, as when its other lines have become comments.

    A script is not reported if its arguments, image or mounted code show that it may start processes or take several
    GPUs, as Lightning, JAX, TensorFlow and vLLM do.

    Source: kubeflow/trainer pkg/controller.v1/pytorch/envvar.go@v1.9.4,
    https://github.com/kubeflow/pytorch-operator/issues/331

    Example:
          # base: pytorch-job at spec.pytorchReplicaSpecs
          Master:
            replicas: 1
            template: &pod
              spec:
                containers:
                  - name: pytorch
        -           command: [python, train.py]
        +           command: [torchrun, train.py]
                    resources: {limits: {nvidia.com/gpu: 8}}
          Worker: {replicas: 1, template: *pod}
    """
    run = leading_launch(role) or trainer_of(role) if role.count and role.job.gpus else None
    if run and surely_runs(run):
        finding = _too_few_ranks(run, role.job) if run.spread else _hidden(run) or _single_process(run)
        if finding:
            yield finding
    elif not run and role.count and role.job.gpus and (finding := _only_installs(role)):
        yield finding


def _hidden(run: Launch) -> Finding | None:
    gpus = run.container.gpus or 0
    if isinstance(run, Ray):
        word = run.flag("num-gpus") if run.starts_a_node else None
        if not word or word.integer is None or word.integer >= gpus:
            return None
        message = f"Ray is told of {word.integer} of the pod's {gpus} GPUs, so {gpus - word.integer} will idle"
        return Finding(message, label(word, "hides the others"), fix=rewrite(word, gpus, f"offer {gpus} GPUs"))
    mask, visible = run.device_mask, run.gpus
    is_only_user = len(launches_in(run.role)) == 1 and not _has_background_steps(run)
    is_overridden = run.FAMILY == "deepspeed" and run.flag("num-gpus", "include")
    if run.FAMILY == "deepspeed" and (chosen := run.flag("include", "i")) and chosen.spelling.startswith("localhost:"):
        is_past = any(int(number) >= gpus > 0 for number in re.findall(r"[0-9]{1,3}", chosen.text or ""))
        message = f"a pod counts its {pluralize(gpus, 'GPU')} from 0, so deepspeed stops at start"
        return Finding(message, label(chosen, "no such GPU")) if is_past and run.gpus else None
    if mask is None or visible is None or visible >= gpus or not is_only_user or is_overridden:
        return None
    processes = (run.processes if isinstance(run, NodeLauncher) else None) or 0
    effect = "some of its processes fail" if processes > visible > 0 else f"{gpus - visible} will idle"
    message = f"{run.name} sees only {visible} of the pod's {gpus} GPUs, so {effect}"
    return Finding(message, label(mask, "hides the others"), [Label(run.container.gpu_fields[0], f"{gpus} GPUs")])


def _has_background_steps(run: Launch) -> bool:
    return re.search(r"(?<![&>|])&(?![&>])", run.command.script_text) is not None


def _single_process(run: Launch) -> Finding | None:
    gpus, pods = run.container.gpus or 0, run.role.job.pod_count or 0
    if type(run) is not PlainPython or gpus < 2 or run.may_take_all_gpus or _has_background_steps(run):
        return None
    is_a_rank = pods > 1 and run.nodes == (pods, pods)
    is_read = run.code is not None and re.search(r"(?m)^import torch", run.code.text) and run.nodes == (1, 1)
    if not is_a_rank and not is_read and not run.needs_a_launcher:
        return None
    message = f"each {run.role.name} pod has {gpus} GPUs but starts one Python process, so {gpus - 1} will idle"
    count, advice = run.container.gpu_fields[0], "start the script with torchrun, or ask for one GPU"
    # Beside a role with one GPU, it is this count that stands out.
    if any(role.pod.gpus == 1 for role in run.role.job.roles):
        return Finding.between(message, Label(count, advice), label(run.word, "one process"))
    return Finding.between(message, label(run.word, advice), Label(count, f"{gpus} GPUs"))


def _too_few_ranks(run: Launch, job: Job) -> Finding | None:
    """Where mpirun just fills the controller's hostfile, the rules on its slots report this."""
    ranks, gpus = run.spread.ranks if run.spread else None, job.gpus or 0
    if isinstance(run, Mpirun) and run.confinement and hosts_of(job):
        return None  # invalid-mpi-setting reports it
    if job.hostfile and run.is_local and not run.rejection and not run.role.gpus:
        message = f"{run.name} starts all its ranks in the {run.role.name} pod, so the job's {gpus} GPUs will idle"
        return Finding(message, label(run.word, f"give it --hostfile {job.hostfile.path}"))
    if not ranks or ranks >= gpus or (run.role.count != 1 and not leading_launch(run.role)) or run.rejection:
        return None
    if not _has_one_gpu_for_a_rank(run) and not _leaves_hosts(run):
        return None
    if isinstance(run, Mpirun):
        is_by_slots = job.WRITES_HOSTFILE and not run.names_hosts and not run.ranks_per_host
        too_few = run.ranks if _leaves_hosts(run) else run.ranks_per_host or run.ranks or run.host_flag
        word = None if is_by_slots else too_few
    else:
        word = run.flag("num-gpus", "num-nodes", "hostfile", "H")
    return word and Finding(
        f"{run.name} starts {pluralize(ranks, 'rank')} for the job's {gpus} GPUs, so {gpus - ranks} will idle",
        label(word, pluralize(ranks, "rank")),
        gpu_labels(job),
    )


def _leaves_hosts(run: Launch) -> bool:
    """Returns whether mpirun has placed all its ranks before it comes to the last host."""
    if not isinstance(run, Mpirun) or not run.hosts or not run.ranks or not run.ranks_per_host:
        return False
    return 0 < (run.ranks.integer or 0) <= (run.ranks_per_host.integer or 0) * (run.hosts.size - 1)


def _only_installs(role: Role) -> Finding | None:
    container = role.main_container
    if not container or not container.gpus or not container.field["command"] or role.job.rewrites_command(container):
        return None
    steps = main_commands(role)
    installs = [step for step in steps if step.is_pip_install]
    is_all_setup = all(step.is_pip_install or step.program in _ONLY_PREPARES for step in steps)
    is_kept = any(re.search(r" (?:-t|--target|--prefix|--user)\b", step.line) for step in installs)
    if not installs or not is_all_setup or is_kept or "$(" in container.command_line or role.never_exits:
        return None
    message = "the script only installs packages and then ends, so the job succeeds without using its GPUs"
    return Finding(message, label(steps[-1].words[0], "nothing runs after this"))


def _has_one_gpu_for_a_rank(run: Launch) -> bool:
    if isinstance(run, NodeLauncher):
        return True
    command = run.command._replace(words=run.program)
    if run.program and command.program.endswith("_perf"):  # nccl-tests take more GPUs only by flags
        return not re.search(r" (?:-[gt]|--ngpus|--nthreads)(?![ =]?1(?: |$))", command.line)
    return is_python(command.program) and not PlainPython(run.role, run.container, command, 0).may_take_all_gpus
