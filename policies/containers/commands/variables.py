"""Variables that nothing expands, sets or passes on."""

import re
from collections import Counter
from collections.abc import Iterator

from trainlint.kinds.job import Role
from trainlint.kinds.kubernetes import Service
from trainlint.kinds.pod import Container
from trainlint.launch.argv import commands_of
from trainlint.launch.command import program_name, scripts_of
from trainlint.launch.interpreters import SHELLS, is_python
from trainlint.launch.launchers import Launch, PlainPython, launches_in, trainer_of
from trainlint.launch.mounts import config_map_data
from trainlint.lint import Finding, Fix, Label, SetValue, Severity
from trainlint.lint.premises.commands import uses_variables
from trainlint.policies.topics import CONTAINERS
from trainlint.project.unit import unit_of
from trainlint.source.field import Field
from trainlint.source.text import Span
from trainlint.source.words import Word
from trainlint.util.suggest import misspelt

_FOR_A_SHELL = r"(?<![$\\])\$(?:\{([A-Z_][A-Z0-9_]*)\}|([A-Z_][A-Z0-9_]*)\b)"
_FOR_THE_KUBELET = r"(?<![$\\])\$\(([A-Z_][A-Z0-9_]+)\)"
_OF_THE_IMAGE = ("PATH", "LD_LIBRARY_PATH", "PYTHONPATH", "HOME", "HOSTNAME", "CUDA_HOME", "PWD", "LD_PRELOAD")
_MAY_BE_INJECTED = r".*_(?:SERVICE_(?:HOST|PORT).*|PORT)|(?:TPU|AWS|AZURE|MEGASCALE|KUBERNETES|OTEL|NVIDIA|ARGOCD)_.*"
_OF_THE_SHELL = ("RANDOM", "UID", "USER", "SECONDS", "PPID", "BASHPID", "OLDPWD", *_OF_THE_IMAGE)
_HAS_ITS_OWN_RULE = r"(?:LOCAL_|NODE_)?RANK|(?:LOCAL_)?WORLD_SIZE|MASTER_(?:ADDR|PORT)|(?:PET|V[CK]|JOB_COMPLETION)_\w+"
_READ_BY_LIBRARIES = (
    r"(?:NCCL|TORCH|GLOO|FI|UCX|XLA|JAX)_\w+|PYTORCH_\w*ALLOC_CONF|CUDA_VISIBLE_DEVICES|OMP_NUM_THREADS|HF_HOME"
    r"|HF_TOKEN|WANDB_(?:API_KEY|MODE|PROJECT)|TF_CONFIG"
)
_OF_KUBERAY = r"(?:(?:KUBE)?RAY|REDIS)_.*"
_MAY_SET_VARIABLES = r"(?:^|[\s;&])(?:source|\.|read|for) |\$\((?:cat|grep) "
_MOST_COMPARED = 50
_EVALUATED = r"(?i)cmd|command|script|args|entrypoint|prompt|pass|regex|\."
_READ_BY_A_RANK = ("RANK", "WORLD_SIZE", "MASTER_ADDR", "MASTER_PORT", "NODE_RANK")


def is_template(role: Role) -> bool:
    """Returns whether a tool such as envsubst seems to fill in the manifest before it is applied."""
    job, unit = role.job, unit_of(role.job)
    if unit.name in unit.project.listing.templates or not job.final_name or job.gpus is None:
        return True
    containers = [container for pod in job.pods for container in pod.all_containers]
    known = {*_OF_THE_IMAGE, *(name for box in containers for name in (*box.env, *role.injected(box)))}
    for container in containers:
        for name, entry in container.env.items():
            text = entry["value"].string or ""
            if any((a or b) not in known or text.strip("${}") == name for a, b in re.findall(_FOR_A_SHELL, text)):
                return True
    return any("$" in (container.field["image"].string or "") for container in containers)


@CONTAINERS.rule(
    id="unexpanded-variable",
    severity=Severity.WARNING,
    summary="Reference to a variable stays as text",
    when=uses_variables,
)
def unexpanded_variable(role: Role) -> Iterator[Finding]:
    """In `env`, and in a command with no shell, Kubernetes expands only `$(NAME)`, and only from the container's own
    `env`. It runs no `$(date)` and does no sums. It does not know the image's variables, so `PATH: /opt/bin:$PATH`
    replaces the image's path.

    A manifest that seems to be a template for a tool such as envsubst is left alone.

    Source: kubernetes/api core/v1/types.go, EnvVar.Value; https://github.com/NVIDIA/NVFlare/pull/4393,
    https://github.com/kubernetes/kubernetes/issues/79364

    Example:
          # base: batch-job at spec.template.spec.containers[0]
        - env: [{name: RUN, value: first}, {name: OUT, value: /ckpt/$RUN}]
        + env: [{name: RUN, value: first}, {name: OUT, value: /ckpt/$(RUN)}]
    """
    for container in role.pod.all_containers:
        if not any("$" in field.value for field in container.texts) or role.job.is_wrapped_in_shell:
            continue
        fields = [(name, entry["value"]) for name, entry in container.env.items() if _is_final(name, role, container)]
        fields += [("", field) for field in _direct_arguments(role, container)]
        found = (_unexpanded(role, container, name, field) for name, field in fields if "$" in (field.string or ""))
        if (finding := next(filter(None, found), None)) and not is_template(role):
            yield finding
    for container in role.pod.containers:
        yield from _from_config_maps(role, container) if container.field["envFrom"] else ()


def _from_config_maps(role: Role, container: Container) -> Iterator[Finding]:
    """Not even `$(NAME)` is expanded in what `envFrom` brings."""
    for source in container.field["envFrom"]:
        data = config_map_data(container, source["configMapRef"]["name"].text)
        for name, field in data.entries() if data else ():
            found = re.search(r"(?<![$\\])\$[({]?([A-Z_][A-Z0-9_]*)[)}]?", field.string or "")
            if not data or not found or name in container.env or re.search(_EVALUATED, name) or found[0] == field.value:
                continue
            if (found[1] in (*_OF_THE_IMAGE, *container.env) or data[found[1]]) and not is_template(role):
                yield Finding(f"nothing expands {found[0]} in a ConfigMap, so {name} holds that text", Label(field))
                return


def _is_final(name: str, role: Role, container: Container) -> bool:
    """A shell evaluates a value that the kubelet puts into its script, or that it is told to."""
    text = container.env[name]["value"].string or ""
    if "$" not in text or "\n" in text or re.search(_EVALUATED, name):
        return False
    if role.job.APPENDS_ITS_VARIABLES and name in role.injected(container):  # the operator replaces it
        return False
    steps = commands_of(role, container)
    is_evaluated = any(step.program in ("eval", "envsubst", *SHELLS) for step in steps)
    return not is_evaluated and not (f"$({name})" in container.command_line and any(step.in_shell for step in steps))


def _direct_arguments(role: Role, container: Container) -> list[Field]:
    if not container.field["command"] and container.command_line.startswith("--"):  # flags are not for `sh -c`
        return [] if role.job.rewrites_command(container) else container.argv
    steps = commands_of(role, container) if container.field["command"] else []
    if len(steps) != 1 or steps[0].in_shell or role.job.rewrites_command(container):
        return []
    run = next((run for run in launches_in(role) if run.command is steps[0] and run.starts_the_command), None)
    if not run or any(program_name(word) in SHELLS or word.spelling.endswith(".sh") for word in run.program):
        return []
    own = [] if is_python(steps[0].program) else [word.field for words in run.flags.values() for word in words]
    return [word.field for word in run.program] + [field for field in own if "$(" in (field.string or "")]


def _unexpanded(role: Role, container: Container, name: str, field: Field) -> Finding | None:
    text, injected = field.string or "", role.injected(container)
    subject = f"{name} holds" if name else "the program gets"
    for found in re.finditer(_FOR_A_SHELL, text):
        used = found[1] or found[2]
        if used in _OF_THE_IMAGE and (used == name or used not in container.env):
            hint = "write the whole value, or set it in a script"
            return Finding(f"no shell expands {found[0]}, so {subject} that text", Label(field, hint))
        if used in container.env or (name and used in injected):
            names = list(container.env)
            is_above = used in names and (not name or names.index(used) < names.index(name))
            fix = Fix(f"write $({used})", [SetValue(field, text.replace(found[0], f"$({used})"))]) if is_above else None
            hint = f"write $({used})" if used in names else "set it in a script"
            return Finding(f"no shell expands {found[0]}, so {subject} that text", Label(field, hint), fix=fix)
    if run := re.search(r"(?<!\$)\$\((?:\(|(?:date|hostname|nproc|cat|expr|echo|pwd|nvidia-smi)\b)", text):
        return Finding(f"no shell runs {run[0]}...), so {subject} that text", Label(field, "work it out in a script"))
    for used in re.findall(_FOR_THE_KUBELET, text) if role.job.has_known_variables else ():
        is_set = used in injected or container.field["envFrom"] or (used in container.env and used != name)
        is_repeated = sum(entry["name"].value == used for entry in container.field["env"]) > 1
        is_reported = not name and re.fullmatch(_HAS_ITS_OWN_RULE, used)
        if not (is_set or is_repeated or is_reported or re.fullmatch(_MAY_BE_INJECTED, used)):
            meant = misspelt(used, container.env)
            return Finding(
                f"the container's env has no {used}{' before this' if used == name else ''}, so {subject} the text "
                f"$({used})",
                Label(field, f"did you mean {meant}?" if meant else "not expanded"),
            )
    return None


@CONTAINERS.rule(
    id="unset-variable",
    severity=Severity.WARNING,
    summary="Script uses a variable that nothing sets",
    when=uses_variables,
)
def unset_variable(role: Role) -> Iterator[Finding]:
    """An unset variable is empty, as are Slurm's in a script that was moved to Kubernetes. `$(NAME)` works only for the
    container's `env`: the shell runs any other NAME as a program. Single quotes keep `$NAME` as text.

    The image may set variables too. So this is reported for a launcher's own flags and for `rayStartParams`, and
    elsewhere for near misses.

    Source: POSIX, Shell Command Language; kubernetes/api core/v1/types.go, Container.Command

    Example:
          # base: batch-job at spec.template.spec.containers[0]
        - command: [sh, -c, N=1; torchrun --nproc_per_node=$(N) train.py]
        + command: [sh, -c, N=1; torchrun --nproc_per_node=$N train.py]
    """
    for run in launches_in(role):
        if run.command.in_shell and not run.command.is_conditional and role.job.has_known_variables:
            found = (_unset(run, word) for word in run.command.words if word.text is None and "$" in word.written)
            if (finding := next(filter(None, found), None)) and not is_template(role):
                yield finding
                return
    yield from _typos(role)
    yield from _of_ray_start(role)


def _of_ray_start(role: Role) -> Iterator[Finding]:
    """KubeRay writes `rayStartParams` into a shell line, unless the container has a `ray start` of its own."""
    container = role.main_container
    if not role.job.LAUNCHER or container is None or container.field["envFrom"]:
        return
    uses: list[tuple[str, Field | Span]] = [(field.string or "", field) for _, field in role.start_flags.entries()]
    starts = (step for step in commands_of(role, container) if step.in_shell and step.line.startswith("ray start"))
    uses += [(word.written, word.place) for step in starts for word in step.words]
    known, line = {*container.env, *role.injected(container), *_OF_THE_SHELL}, container.command_line
    for text, place in () if re.search(_MAY_SET_VARIABLES, line) else uses:
        for name in map("".join, re.findall(f"{_FOR_A_SHELL}|{_FOR_THE_KUBELET}", text)):
            is_set = name in known or f"{name}=" in line or re.fullmatch(f"{_MAY_BE_INJECTED}|{_OF_KUBERAY}", name)
            if not is_set and not is_template(role):
                meant = misspelt(name, known)
                at = Label(place, f"did you mean {meant}?" if meant else "is empty")
                yield Finding(f"nothing sets {name}, so ray start gets no value for it", at)


def _typos(role: Role) -> Iterator[Finding]:
    """Finds a name that nothing sets, beside a like one that the script sets and never uses."""
    for container in role.pod.containers:
        steps = [step for step in commands_of(role, container) if step.in_shell]
        sources = [script.source for script in scripts_of(steps)]
        text = "\n".join(source.text for source in sources)
        counts = Counter(re.findall(r"\w+", text))
        unused = [name for name in re.findall(r"(?m)^\s*([A-Z_][A-Z0-9_]*)=", text) if counts[name] == 1]
        for source in sources if unused else ():
            for found in re.finditer(rf"(?m)^\s*#.*|{_FOR_A_SHELL}", source.text):
                name = found[1] or found[2]
                if not name or counts[name] > 1 or name in _OF_THE_SHELL or steps[-1].variables.in_shell(name):
                    continue
                if (meant := misspelt(name, unused[:_MOST_COMPARED])) and not is_template(role):
                    at = Label(source.word(found[0], found.start()).place, f"did you mean {meant}?")
                    yield Finding(f"nothing sets {name}, so it is empty", at)
                    return


def _unset(run: Launch, word: Word) -> Finding | None:
    variables, kubelet = run.command.variables, run.command.script.kubelet if run.command.script else None
    is_flag = not isinstance(run, PlainPython) and not any(word is other for other in run.program)
    quoted = re.fullmatch(r"[^'\"]*'\$\{?(\w+)\}?(?::[^']*)?'", word.written)
    if quoted and variables.in_shell(quoted[1]) and not run.container_mentions("eval ") and not run.spread:
        return Finding(f"single quotes keep ${quoted[1]} as text", Label(word.place, "use double quotes"))
    if "'" in word.written or variables.is_open:
        return None
    has_secret = any(source["secretRef"] for source in run.container.field["envFrom"])
    references = re.findall(r"(?<![$\\])\$\(([A-Z][A-Z0-9_]*)\)", word.written)
    for name in references if kubelet is not None and not has_secret else ():
        is_reported = re.fullmatch(_HAS_ITS_OWN_RULE, name) and not variables.in_shell(name)
        if name not in (kubelet or ()) and not is_reported and not re.fullmatch(_MAY_BE_INJECTED, name):
            message = f"{name} is not in the container's env, so the shell runs it as a program and leaves it empty"
            return Finding(message, Label(word.place, f"write ${{{name}}}" if variables.in_shell(name) else ""))
    for name in (a or b for a, b in re.findall(_FOR_A_SHELL, word.written)):
        is_known = variables.in_shell(name) or name in _OF_THE_SHELL or run.container_mentions(f"{name}=")
        if is_known or re.fullmatch(f"{_HAS_ITS_OWN_RULE}|{_MAY_BE_INJECTED}", name) or name.startswith("OMPI_"):
            continue
        meant = misspelt(name, variables)
        is_needed = is_flag and run.container.field["command"] and run.starts_the_command and _is_setting(run, word)
        if meant or is_needed or name.startswith("SLURM_"):
            hint = f"did you mean {meant}?" if meant else "is empty"
            return Finding(f"nothing sets {name}, so {run.name} gets no value for it", Label(word.place, hint))
    return None


def _is_setting(run: Launch, word: Word) -> bool:
    values = (values[-1] for name, values in run.flags.items() if re.search("node|proc|rank|addr|endpoint|^np", name))
    return any(0 <= value.start - word.start < len(word.written) for value in values)


@CONTAINERS.rule(
    id="variable-not-exported", severity=Severity.WARNING, summary="Variable stays in the shell", when=uses_variables
)
def variable_not_exported(role: Role) -> Iterator[Finding]:
    """`NCCL_DEBUG=INFO` on a line of its own sets a variable of the shell, which the training does not inherit.

    Reported for the variables of the usual libraries, unless the script uses them itself.

    Source: POSIX, the `export` utility

    Example:
          # base: batch-job at spec.template.spec.containers[0]
        - command: [sh, -c, NCCL_DEBUG=INFO; torchrun train.py]
        + command: [sh, -c, export NCCL_DEBUG=INFO; torchrun train.py]
    """
    run = trainer_of(role)
    if run is None or run.command.variables.is_open:
        return
    variables = run.command.variables
    for name in dict.fromkeys(re.findall(r"\b([A-Z][A-Z0-9_]+)=", run.command.script_text)):
        is_read = re.fullmatch(_READ_BY_LIBRARIES, name) or (isinstance(run, PlainPython) and name in _READ_BY_A_RANK)
        value = variables.in_shell(name) if is_read and name not in variables else None
        if value and value.word.written and not run.container_expands(name):
            message = f"{name} is not exported, so {run.name} does not get it"
            yield Finding(message, Label(value.word.place, "export it"))
            return


@CONTAINERS.rule(
    id="service-sets-variable",
    severity=Severity.WARNING,
    summary="A Service's link is read as a port",
    when=uses_variables,
)
def service_sets_variable(role: Role) -> Iterator[Finding]:
    """For each Service with a cluster IP, the kubelet sets `NAME_PORT` to `tcp://IP:PORT`. A Service named `master` or
    `vllm` so gives `MASTER_PORT` or `VLLM_PORT` a value that is no number.

    Source: https://github.com/vllm-project/vllm/pull/18209, https://github.com/locustio/locust/issues/1226

    Example:
          apiVersion: v1
          kind: Service
          metadata: {name: master}
          spec: {selector: {job-name: bert}, ports: [{port: 29500}]}
          ---
          # base: batch-job at spec.template.spec
        + enableServiceLinks: false
          containers: [{name: main, image: "train:1.0", env: [{name: MASTER_ADDR, value: master}]}]
    """
    container, job = role.main_container, role.job
    if container is None or role.pod.spec["enableServiceLinks"].value is False or container.field["envFrom"]:
        return
    line = container.command_line
    for name in ("master",) * ("MASTER_ADDR" in container.env) + ("vllm",) * ("vllm" in line):
        variable = f"{name.upper()}_PORT"
        is_set = variable in container.env or variable in role.injected(container) or f"{variable}=" in line
        for service in () if is_set or "torchrun" in line else job.cluster.find(Service, name, job.namespace):
            if service.spec["clusterIP"].value != "None":
                yield Finding(
                    f"the Service {name} sets {variable} to tcp://..., which the program cannot read as a port",
                    Label(service.metadata["name"], "rename it, or set enableServiceLinks to false"),
                )
