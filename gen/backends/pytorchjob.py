"""What a PyTorchJob needs so that its ranks find each other, on each release of the Training Operator."""

from trainlint.kinds.kubeflow import LABEL_PREFIX, PyTorchJob
from trainlint.kinds.kubeflow.features import PASSES_PROCESSES_WITHOUT_MASTER, SETS_UP_TORCHRUN
from trainlint.kinds.targets import Version
from trainlint.source.field import Field
from trainlint.source.generated import WAIT_FOR_MASTER

from ..command import shell_script
from ..pod import Start, job_name
from ..run import RoleSpec, Run
from ..spec.values import Values
from . import launchers, torch

WAITER = "wait-for-master"
_AS_THE_TRAINER = ("image", "imagePullPolicy", "securityContext")
_WAITER_RESOURCES = {"cpu": "100m", "memory": "64Mi"}


def fields(run: Run, release: Version) -> Values:
    spec: Values = {}
    if bounds := _rendezvous_bounds(run):
        spec["elasticPolicy"] = {
            "rdzvBackend": "c10d",
            "minReplicas": bounds[0],
            "maxReplicas": bounds[1],
            "maxRestarts": run.retries,
        }
    if _passes_processes(run, release) and (processes := torch.shared_processes(run)):
        spec["nprocPerNode"] = str(processes)
    return spec


def _passes_processes(run: Run, release: Version) -> bool:
    """Returns whether the operator hands `nprocPerNode` on to torchrun."""
    return (SETS_UP_TORCHRUN if run.role("master") else PASSES_PROCESSES_WITHOUT_MASTER).holds(release)


def wait_for_master(roles: Values) -> None:
    """The init container that the operator appends to a worker's fails after 200 s without the master's name.

    That uses up a retry, and a master can take longer to pull its image. So one that waits longer comes before it.
    """
    if "Master" not in roles or "Worker" not in roles:
        return
    pod = roles["Worker"]["template"]["spec"]
    helpers, main = pod.get("initContainers", []), Field(pod)["containers"].named(PyTorchJob.CONTAINER or "")
    if main is None or Field(helpers).named(WAITER) is not None:
        return
    waiter = {"name": WAITER} | {key: main[key].value for key in _AS_THE_TRAINER if main[key]}
    waiter["command"] = list(WAIT_FOR_MASTER)
    waiter["env"] = [{"name": "JOB", "valueFrom": _own_label("job-name")}]
    waiter["resources"] = {"requests": dict(_WAITER_RESOURCES), "limits": dict(_WAITER_RESOURCES)}
    pod["initContainers"] = [*helpers, waiter]


def is_elastic(run: Run) -> bool:
    return run.framework == "pytorch" and _rendezvous_bounds(run) is not None


def start(run: Run, role: RoleSpec, release: Version) -> Start:
    return _with_node_rank(run, role, launchers.wired(run, role, _start(run, role, release)))


def _with_node_rank(run: Run, role: RoleSpec, start: Start) -> Start:
    """The operator appends `RANK` to the variables, so only the command can refer to it."""
    if is_elastic(run) or not torch.lightning_exports(run, role, ""):
        return start
    if role.name == "master" or not run.role("master"):
        rank = "0" if role.name == "master" else _own_label("replica-index")
        return start._replace(env={**start.env, "NODE_RANK": rank})
    if not start.argv:
        return start
    if start.exports or start.relay or shell_script(start.argv):
        return start._replace(exports={**start.exports, "NODE_RANK": "$RANK"})
    return start._replace(argv=["env", "NODE_RANK=$(RANK)", *start.argv])


def _start(run: Run, role: RoleSpec, release: Version) -> Start:
    is_plain = torch.is_plain_script(role)
    env = {} if is_plain or _passes_processes(run, release) else torch.processes_env(role)
    if is_elastic(run):
        return Start(role.argv, env)
    if _lacks_master(run):
        return Start(role.argv, env | _ranks_without_master(run, is_plain))
    if is_plain or not run.role("master"):
        return Start(role.argv, env)
    if not SETS_UP_TORCHRUN.holds(release):
        return Start(role.argv, env, torch.torchrun_exports("$RANK", "$WORLD_SIZE", "$MASTER_ADDR", "$MASTER_PORT"))
    # The operator multiplies WORLD_SIZE by nprocPerNode, so `--nnodes=$WORLD_SIZE` would wait forever.
    if torch.reads_world_size(role) and (torch.shared_processes(run) or 1) > 1:
        return Start(role.argv, exports={"WORLD_SIZE": "$PET_NNODES"})
    return Start(role.argv)


def _own_label(name: str) -> Values:
    return {"fieldRef": {"fieldPath": f"metadata.labels['{LABEL_PREFIX}{name}']"}}


def _lacks_master(run: Run) -> bool:
    """Without a master the operator gives the pods no address and no rank."""
    return run.node_count > 1 and not run.role("master") and not torch.finds_peers_itself(run.nodes[0])


def _rendezvous_bounds(run: Run) -> tuple[int, int] | None:
    if run.elastic_bounds:
        return run.elastic_bounds
    return (run.node_count, run.node_count) if _lacks_master(run) and torch.uses_torchrun(run.nodes[0]) else None


def _ranks_without_master(run: Run, is_plain: bool) -> Values:
    """Worker 0 takes the master's place."""
    assert PyTorchJob.PORT
    address, port, nodes = f"{job_name(run)}-worker-0", str(PyTorchJob.PORT[1]), str(run.node_count)
    env = {"RANK": _own_label("replica-index"), "WORLD_SIZE": nodes, "MASTER_ADDR": address, "MASTER_PORT": port}
    return env if is_plain else env | torch.torchrun_exports("$(RANK)", nodes, address, port)
