"""Gives a PyTorch command the same variables on every backend.

A script reads `RANK`, `WORLD_SIZE`, `MASTER_ADDR` and `MASTER_PORT`, and torchrun its `PET_*` variables.
"""

import re
from collections.abc import Mapping
from posixpath import basename

from trainlint.launch.interpreters import is_python, module_index

from ..command import script_of
from ..run import RoleSpec, Run

_TORCHRUN = re.compile(r"\btorchrun\b|\btorch\.distributed\.(?:run|launch)\b")
_RANK_VARIABLES = re.compile(r"\$[({]?(RANK|WORLD_SIZE|MASTER_ADDR|MASTER_PORT)\b")
_OWN_PROCESSES = re.compile(r"--nproc[-_]per[-_]node\b")
_OWN_RENDEZVOUS = re.compile(r"--(?:rdzv[-_]endpoint|master[-_]addr|standalone)\b")


def _text(role: RoleSpec) -> str:
    return " ".join(role.argv or role.values.get("args", ()))


def uses_torchrun(role: RoleSpec) -> bool:
    return _TORCHRUN.search(_text(role)) is not None


def is_plain_script(role: RoleSpec) -> bool:
    """Returns whether the command is surely one Python process. Any other may reach torchrun in the end."""
    argv = role.argv
    return len(argv) > 1 and is_python(basename(argv[0])) and not uses_torchrun(role) and not module_index(argv)


def reads_world_size(role: RoleSpec) -> bool:
    return "WORLD_SIZE" in _RANK_VARIABLES.findall(_text(role))


def finds_peers_itself(role: RoleSpec) -> bool:
    """deepspeed has such flags too, but still needs its rank."""
    return _OWN_RENDEZVOUS.search(_text(role)) is not None and "deepspeed" not in map(basename, role.argv[:1])


def _processes(role: RoleSpec) -> int | None:
    """Returns the count to tell torchrun; None if the command has its own, or is not seen to be torchrun."""
    if "processesPerNode" in role.values:
        return role.processes
    if _OWN_PROCESSES.search(_text(role)):
        return None
    return role.processes if role.processes == 1 or uses_torchrun(role) else None


def shared_processes(run: Run) -> int | None:
    """Returns the processes of each node, for operators that take one number for the whole job."""
    counts = {_processes(role) for role in run.nodes}
    return counts.pop() if len(counts) == 1 else None


def check_launcher(run: Run) -> None:
    if run.get("processesPerNode", 1) > 1 and any(map(is_plain_script, run.nodes)):
        message = f"a plain script is one process, not {run.get('processesPerNode')}"
        run.reject("processesPerNode", message, "start it with torchrun")


def processes_env(role: RoleSpec) -> dict[str, str]:
    """Returns torchrun's variable for its processes, for operators that do not set it."""
    return {} if _OWN_PROCESSES.search(_text(role)) else {"PET_NPROC_PER_NODE": str(role.processes)}


def script_exports(role: RoleSpec, words: Mapping[str, str]) -> Mapping[str, str]:
    """Returns a script's four variables, unless the command is just torchrun, which sets them itself."""
    return {} if _is_just_torchrun(role) and not _RANK_VARIABLES.search(_text(role)) else words


def may_be_lightning(run: Run, role: RoleSpec) -> bool:
    """Returns whether the script may start its own processes, and then has to join those of other nodes."""
    return run.node_count > 1 and not run.elastic_bounds and not uses_torchrun(role)


def lightning_exports(run: Run, role: RoleSpec, rank: str) -> dict[str, str]:
    """Returns the variable from which Lightning takes its node's rank."""
    return {"NODE_RANK": rank} if may_be_lightning(run, role) and "NODE_RANK" not in role.values.get("env", ()) else {}


def _is_just_torchrun(role: RoleSpec) -> bool:
    return script_of(role.argv) is None and uses_torchrun(role)


def torchrun_exports(rank: str, nodes: str, address: str, port: str) -> dict[str, str]:
    return {"PET_NNODES": nodes, "PET_NODE_RANK": rank, "PET_MASTER_ADDR": address, "PET_MASTER_PORT": port}
