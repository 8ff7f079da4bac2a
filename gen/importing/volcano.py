"""A Volcano Job, which does not say what it trains with, and calls its tasks as it likes."""

import re
from copy import deepcopy

from trainlint.kinds.volcano import Task, VolcanoJob
from trainlint.kinds.volcano.plugins import PLUGINS
from trainlint.source.field import Field
from trainlint.util.text import join_words

from ..frameworks import FRAMEWORKS, MPI_FRAMEWORKS
from ..pod import MAIN, RUN_NAME
from ..spec.values import texts_in
from .draft import WORDS, Draft, duration, part_of, reject
from .normalize import rewrite_texts
from .pods import words_of

_SIGNS = {
    "horovod": r"horovodrun|horovod.*mpi(run|exec)|mpi(run|exec).*horovod",
    "mpi": r"mpi(run|exec)\b|plugin=mpi ",
    "pytorch": r"plugin=pytorch |torchrun|torch\.distributed",
    "tensorflow": r"plugin=tensorflow |TF_CONFIG|task=ps ",
    "mxnet": r"DMLC_PS_ROOT|task=scheduler ",
}
"""Patterns for the strings of a job's spec, and for the names of its plugins and tasks; the surest first."""
_HINTS = {"pytorch": "torch|MASTER_ADDR", "tensorflow": "tensorflow|task=pserver ", "mxnet": "mxnet"}
_PLACEHOLDER = "removed-by-a-patch"
_USUAL_NAMES = {
    **dict.fromkeys(("launcher", "master", "chief"), "launcher|master|chief|head|leader"),
    "ps": "^ps|server",
    "server": "^ps|server",
    "scheduler": "scheduler",
    "evaluator": "eval",
    "worker": "",
}


def read(job: VolcanoJob, draft: Draft, framework: str | None) -> None:
    """Raises InputError."""
    framework = framework or _framework(job, draft)
    draft.keys |= {"framework": framework, "backend": "volcano"}
    roles = _roles(job, framework)
    _rename(job, draft, roles)
    spec = draft.manifest["spec"]
    written = {task: spec["tasks"][task.field.key] for task in job.roles if task.count != 0}
    spec["tasks"] = list(written.values())
    for task in job.roles:
        if task.count == 0:
            draft.notes.append(f"The task {task.name} is left out: it has no pods.")
        elif task in roles:
            draft.parts[roles[task]] = part_of(task, written[task])
            draft.left_to_gen |= {f"/spec/tasks/{roles[task]}/{key}" for key in ("template", "maxRetry")}
        else:
            written[task].setdefault("maxRetry", job.MAX_RETRY)
            spec.setdefault("minAvailable", job.min_available)
            draft.notes.append(f"{framework} has no role for the task {task.name}, so a patch adds it as it is.")
    if spec.get("queue", job.DEFAULT_QUEUE) != job.DEFAULT_QUEUE:
        draft.offer("queue", spec["queue"])
    if not any(task.pod.spec["priorityClassName"] for task in job.roles):
        draft.offer("priority", spec.get("priorityClassName"))
    _read_lifetime(job, draft)
    if framework != "tensorflow" and job.pod_count != 1:
        _add_placeholder_commands(draft)
    if "pytorch" in job.plugins and framework == "pytorch" and not draft.unwanted and not spec["plugins"]["pytorch"]:
        del spec["plugins"]["pytorch"]
        draft.notes.append("The pytorch plugin is left out: gen sets its variables, and torchrun's too.")


def _framework(job: VolcanoJob, draft: Draft) -> str:
    names = [f"plugin={name} " for name, _ in job.spec["plugins"].entries()]
    names += [f"task={task.name} " for task in job.roles]
    text = " ".join([*texts_in(job.spec.value), *names]).replace("\n", " ")
    sure = next((name for name, sign in _SIGNS.items() if re.search(sign, text)), None)
    if sure and (sure not in MPI_FRAMEWORKS or len(job.roles) > 1):
        return sure
    # TensorFlow's wiring is the only one that needs no command.
    has_commands = all(task.main_container and task.main_container.field["command"] for task in job.roles)
    hinted = next((name for name, hint in _HINTS.items() if re.search(hint, text)), "pytorch")
    guess = hinted if has_commands or job.pod_count == 1 else "tensorflow"
    draft.notes.append(f"The framework, {guess}, is a guess. If it is wrong, import again with --framework.")
    return guess


def _roles(job: VolcanoJob, framework: str) -> dict[Task, str]:
    """A task of a role's very name comes first, then one that a plugin names, then one of a usual name."""
    kinds = FRAMEWORKS[framework].roles
    tasks = [task for task in job.roles if task.count != 0]
    if len({task.name for task in tasks}) < len(tasks):
        reject(tasks[-1].field["name"], "two tasks have one name, which Volcano rejects")
    plugin = "mpi" if framework in MPI_FRAMEWORKS else framework
    claims = [(task, role) for task in tasks for role in kinds if task.name == role]
    for flag in PLUGINS[plugin].roles if plugin in PLUGINS else ():
        if task := job.plugin_task(plugin, flag):
            claims.append((task, flag if flag in kinds else "launcher"))
    claims += [(task, role) for role, names in _USUAL_NAMES.items() for task in tasks if re.search(names, task.name)]
    claims += [(task, role) for role in ("launcher", "master") for task in tasks]
    found: dict[Task, str] = {}
    for task, role in claims:
        is_free = role in kinds and task in tasks and task not in found and role not in found.values()
        is_second_chief = role in ("chief", "master") and not {"chief", "master"}.isdisjoint(found.values())
        if is_free and not is_second_chief and (task.count or 0) <= (kinds[role].most or task.count or 0):
            found[task] = role
    if framework in MPI_FRAMEWORKS and len(found) < len(kinds):
        reject(job.spec["tasks"], "an MPI job needs a task of one pod that runs mpirun, and a task of workers")
    return found


def _rename(job: VolcanoJob, draft: Draft, roles: dict[Task, str]) -> None:
    """Tasks take the names of their roles, and all that refers to them follows."""
    names = {task.name: role for task, role in roles.items()}
    renamed = {old: new for old, new in names.items() if old != new}
    words: dict[str, str] = {}
    for old, new in renamed.items():
        task = job.tasks[old]
        words |= {task.hosts_variable: f"VC_{new.upper()}_HOSTS", task.count_variable: f"VC_{new.upper()}_NUM"}
        words |= {task.host_file: f"/etc/volcano/{new}.host", f"$({RUN_NAME})-{old}-": f"$({RUN_NAME})-{new}-"}
    if words:
        rewrite_texts(draft, lambda text: re.sub("|".join(map(re.escape, words)), lambda at: words[at[0]], text))
        moves = join_words(f"{old} is now {new}" for old, new in renamed.items())
        draft.notes.append(f"Tasks are named after their roles, in commands and variables too: {moves}.")
    spec = draft.manifest["spec"]
    for task in job.roles:
        written = spec["tasks"][task.field.key]
        written["name"] = roles.get(task, task.name)
        if task.depends_on:
            written["dependsOn"]["name"] = [names.get(name.string or "", name.value) for name in task.depends_on]
    for name in (name for name in job.plugins if job.spec["plugins"][name].exists):
        flags = {flag: names.get(job.plugins[name].value(flag) or "", flag) for flag in PLUGINS[name].roles}
        others = [word.value for word in Field(spec["plugins"].get(name)) if _flag(word) not in flags]
        spec["plugins"][name] = [*(f"--{flag}={task}" for flag, task in flags.items() if task != flag), *others]
    if "ray" in job.plugins:  # it finds its containers by name
        spec["plugins"]["ray"] += [f"--headContainer={MAIN}", f"--workerContainer={MAIN}"]


def _add_placeholder_commands(draft: Draft) -> None:
    """`gen` wires these frameworks through a command. Where the spec can give none, patches undo a placeholder."""
    framework = draft.keys["framework"]
    is_mpi = framework in MPI_FRAMEWORKS
    for index, role in enumerate(role for role in FRAMEWORKS[framework].roles if role in draft.parts):
        part = deepcopy(draft.parts[role])
        main, pointer = part.template["spec"]["containers"][0], f"/spec/tasks/{index}/template/spec/containers/0"
        if is_mpi and (role == "worker" or main.get("command")):
            continue
        if main.get("command") and words_of(main) is not None:
            continue
        draft.unwanted.append(f"{pointer}/command")
        written = {key: value for key in WORDS if (value := main.pop(key, None))}
        draft.last_patches += [
            {"op": "add", "path": f"{pointer}/{key}", "value": words} for key, words in written.items()
        ]
        main["command"], draft.parts[role] = [_PLACEHOLDER], part
    if draft.unwanted:
        draft.notes.append(f"It starts as before: patches remove the command {_PLACEHOLDER}, and gen's wiring.")


def _flag(word: Field) -> str:
    return (word.string or "").lstrip("-").partition("=")[0]


def _read_lifetime(job: VolcanoJob, draft: Draft) -> None:
    pods = draft.detached_pods()
    deadlines = [Field(pod)["activeDeadlineSeconds"].integer for pod in pods]
    if len(set(deadlines)) == 1 and draft.offer("timeout", duration(deadlines[0])):
        for pod in pods:
            del pod["activeDeadlineSeconds"]
    policies = [policy for policies in job.policy_lists for policy in policies]
    restarts = any(policy.action.value == "RestartJob" for policy in policies)
    if not restarts and all(task.restart_policy == "Never" for task in job.roles):
        draft.offer("retries", 0)
    elif limit := job.spec["maxRetry"].integer:
        draft.offer("retries", limit - 1)
    draft.left_to_gen.add("/spec/maxRetry")
    # `retries` stands for these.
    usual = {"PodFailed", "PodEvicted", "TaskFailed"}
    if all(
        {event.string for event in policy.events} <= usual and policy.action.value == "RestartJob"
        for policy in job.policies
    ):
        draft.left_to_gen.add("/spec/policies")
