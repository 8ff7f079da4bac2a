"""Tells accelerate, DeepSpeed and Lightning Fabric about the other nodes, with the flags that a command lacks.

Every backend gives a PyTorch command torchrun's variables, and the flags take their values from those.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from trainlint.source.field import Field
from trainlint.util.text import pluralize

from ..calls import Call, Program, calls_in, strings_run_by, with_flags
from ..pod import Start
from ..run import RoleSpec, Run
from . import lightning
from .configs import mounted_file, mounted_scripts, read_config, reject_setting

ACCELERATE = Program(
    [("accelerate", "launch"), ("accelerate-launch",), ("accelerate.commands.launch",)],
    {
        *("cpu", "multi_gpu", "tpu", "use_deepspeed", "use_fsdp", "use_megatron_lm", "use_parallelism_config"),
        *("m", "module", "no_python", "q", "quiet", "debug", "same_network", "enable_cpu_affinity"),
    },
)
DEEPSPEED = Program(
    [("deepspeed",), ("deepspeed.launcher.runner",)],
    {
        *("module", "no_python", "no_local_rank", "no_ssh", "no_ssh_check", "force_multi", "save_pid", "q", "quiet"),
        "bind_cores_to_rank",
    },
)
FABRIC = Program([("fabric", "run"), ("fabric", "run", "model"), ("lightning", "run", "model")])
TORCHRUN = Program([("torchrun",), ("torch.distributed.run",), ("torch.distributed.launch",)], {"standalone"})
MPIRUN = Program([("mpirun",), ("mpiexec",)])
HOROVODRUN = Program([("horovodrun",)], {"gloo", "mpi", "verbose", "autotune", "disable_cache"})

_DEEPSPEEDS_ALIAS = Program([("ds",)], DEEPSPEED.switches)
_VARIABLES = ("PET_NODE_RANK", "PET_MASTER_ADDR", "PET_MASTER_PORT")
_HOSTFILE = "DEEPSPEED_HOSTFILE"
_OWN_NODES = ("nnodes", "standalone", "rdzv_endpoint")
_LOOPBACK = ("localhost", "127.0.0.1", "0.0.0.0")
_MODES = {"cpu", "multi_gpu", "tpu", "use_deepspeed", "use_fsdp", "use_megatron_lm"}
_DEFAULT_CONFIG = "/accelerate/default_config.yaml"


class _Node(NamedTuple):
    """The pods of one role, as a launcher is to see them."""

    run: Run
    role: RoleSpec

    @property
    def total(self) -> int:
        """The nodes of the whole job."""
        return self.run.node_count

    @property
    def world(self) -> int:
        return self.total * self.role.processes

    @property
    def size(self) -> str:
        each = pluralize(self.role.processes, "process", "processes")
        return f"{pluralize(self.total, 'node')} with {each} on each"

    def reject(self, message: str, hint: str = "") -> None:
        self.run.reject(self.run.path_of(self.role, "command"), message, hint)


class _Flags(NamedTuple):
    """What a launcher calls the values that join its nodes."""

    nodes: str
    rank: str
    address: str
    port: str

    def values(self, node: _Node) -> dict[str, str]:
        values = (str(node.total), *(f"$({name})" for name in _VARIABLES))
        return dict(zip(self, values, strict=True)) if node.total > 1 else {}


class _Launcher(NamedTuple):
    program: Program
    flags: _Flags
    own_flags: Callable[[_Node, Call], Mapping[str, str | None]]
    """Returns what else it needs; None is the value of a switch."""


def wired(run: Run, role: RoleSpec, start: Start) -> Start:
    """Returns the start of a PyTorch node with all that its launcher needs."""
    node, argv = _Node(run, role), start.argv or []
    for launcher in _LAUNCHERS:
        calls = calls_in(argv, launcher.program)
        argv = with_flags(argv, [(call, list(_missing(node, launcher, call))) for call in calls])
        if node.total > 1:
            _check_mounted_scripts(node, launcher)
            _check_strings(node, launcher)
    start = start._replace(argv=argv, injected=_VARIABLES if argv != start.argv else ())
    start = lightning.wired(run, role, start)
    if calls_in(argv, DEEPSPEED):
        [module] = DEEPSPEED.spellings[1]
        start = start._replace(relay=module if any(module in word for word in argv) else DEEPSPEED.name)
    if any(_HOSTFILE in word for word in argv):
        # Without ssh, only the number of lines and their slots count.
        listing = f"printf 'node-%s slots={role.processes}\\n' $(seq {node.total}) >\"${_HOSTFILE}\""
        exports = {**start.exports, _HOSTFILE: '"${TMPDIR:-/tmp}/hostfile"'}
        start = start._replace(exports=exports, setup=[*start.setup, listing])
    return start


def check_framework(run: Run) -> None:
    """Reports a launcher that the job's framework gives nothing to find its peers with."""
    for role in run.roles if run.node_count > 1 else ():
        if any(not names_hosts(call) for call in calls_in(role.argv, _DEEPSPEEDS_ALIAS)):
            message = f"ds is told of no other node, so the {run.node_count} nodes do not train together"
            run.warn_of_command(role, message, "write `deepspeed`, which is told of them")
        for path in _absent_hostfiles(run, role):
            message = f"nothing puts a list of this job's hosts at {path}"
            run.warn_of_command(role, message, "leave it out to get the job's own")
        for program, framework in _unfit_launchers(run, role):
            nodes, hint = f"the {run.node_count} nodes in one world", f"write `framework: {framework}`"
            message = f"with framework {run.framework}, {program.name} cannot join {nodes}"
            if program in (TORCHRUN, MPIRUN):  # the image may set their variables
                run.warn_of_command(role, message, hint)
            else:
                _Node(run, role).reject(message, hint)


def _absent_hostfiles(run: Run, role: RoleSpec) -> Iterator[str]:
    """Yields each path at which another platform has its hostfile, unless the job puts one there itself."""
    calls = (call for program in (DEEPSPEED, HOROVODRUN, MPIRUN) for call in calls_in(role.argv, program))
    for path in (call.flags.get("hostfile", "") for call in calls) if run.is_mpi else ():
        is_the_controllers = path.startswith("/etc/volcano/" if run.backend == "volcano" else "/etc/mpi/")
        is_written = " ".join(role.argv).count(path) > 1 or mounted_file(run, role, path)
        if path.startswith(("/job/", "/etc/")) and not is_the_controllers and not is_written:
            yield path


def _unfit_launchers(run: Run, role: RoleSpec) -> Iterator[tuple[Program, str]]:
    """Yields each with the framework that would wire it. One that is told its peers by hand is left alone."""
    text = " ".join([*role.argv, *role.values.get("env", ())])
    if not run.is_mpi and calls_in(role.argv, HOROVODRUN):
        yield HOROVODRUN, "horovod"
    if not run.is_mpi and calls_in(role.argv, MPIRUN) and not re.search(r"(?i)host|machinefile|\s-[hf]\s", text):
        yield MPIRUN, "mpi"
    if run.framework == "pytorch":
        return
    for program, flags, _ in _LAUNCHERS:
        calls = [] if run.is_mpi and program is DEEPSPEED else calls_in(role.argv, program)
        if any(flags.rank not in call.flags for call in calls):
            yield program, "pytorch"
    calls = [] if "PET_" in text else calls_in(role.argv, TORCHRUN)
    if any(call.flags.keys().isdisjoint(_OWN_NODES) and not call.may_have_more for call in calls):
        yield TORCHRUN, "pytorch"


def names_hosts(call: Call) -> bool:
    return not call.flags.keys().isdisjoint(("H", "hosts", "hostfile", "host_discovery_script"))


def _missing(node: _Node, launcher: _Launcher, call: Call) -> Iterator[str]:
    _check_call(node, launcher, call)
    for name, value in {**launcher.flags.values(node), **launcher.own_flags(node, call)}.items():
        if name not in call.flags:
            yield "--" + (name.replace("_", "-") if launcher.program is FABRIC else name)
            yield from () if value is None else (value,)


def _check_call(node: _Node, launcher: _Launcher, call: Call) -> None:
    run, name, names = node.run, launcher.program.name, launcher.flags
    if run.elastic_bounds:
        node.reject(f"{name} needs a fixed number of nodes", "start the script with torchrun, or drop `elastic`")
    elif len({role.processes for role in run.nodes}) > 1:
        node.reject(f"{name} needs as many processes on each node as on the others")
    nodes, rank, address = (call.flags.get(flag, "") for flag in (names.nodes, names.rank, names.address))
    is_shared = node.role.count > 1 or sum(role.argv == node.role.argv for role in run.nodes) > 1
    hint = "leave it out, and gen adds the right one"
    if nodes.isdecimal() and nodes != str(node.total):
        node.reject(f"the command says --{names.nodes} {nodes}, but the job has {pluralize(node.total, 'node')}", hint)
    if rank.isdecimal() and is_shared:
        node.reject(f"--{names.rank} {rank} gives several nodes the same rank", hint)
    if address in _LOOPBACK and is_shared:
        node.reject(f"with --{names.address} {address}, each node looks for the others in its own pod", hint)


def _check_mounted_scripts(node: _Node, launcher: _Launcher) -> None:
    """A mounted file is not edited, so it has to name the nodes itself."""
    for path, argv in mounted_scripts(node.run, node.role):
        calls = calls_in(argv, launcher.program)
        if any(launcher.flags.rank not in call.flags and not call.may_have_more for call in calls):
            message = (
                f"{path} starts {launcher.program.name} with no --{launcher.flags.rank}, so each node trains alone"
            )
            node.reject(message, "move that line into `command`, where gen adds the flags")


def _check_strings(node: _Node, launcher: _Launcher) -> None:
    """A command in a variable or behind `eval` is not edited either. accelerate falls back on torchrun's variables."""
    name, text = launcher.program.name, " ".join(node.role.argv)
    if launcher.program is ACCELERATE or name not in text or re.search(r"node.rank", text):
        return
    for line in strings_run_by(node.role.argv):
        if any(not call.may_have_more for call in calls_in(line.split(), launcher.program)):
            message = f"gen cannot add flags to {name} inside a string, so each node would train alone"
            node.reject(message, "start it directly")


def _accelerate_flags(node: _Node, call: Call) -> dict[str, str | None]:
    config = read_config(node.run, node.role, call.flags.get("config_file", _DEFAULT_CONFIG))
    modes = _MODES & call.flags.keys()
    _check_config(node, call, config)
    processes = call.flags.get("num_processes", "")
    if node.total > 1 and processes.isdecimal() and processes != str(node.world):
        message = f"--num_processes {processes} counts the processes of all nodes, but the job has {node.size}"
        node.reject(message, "leave it out, and set `processesPerNode` if you want fewer")
    starts_one = "cpu" in modes or (not modes and config["distributed_type"].text == "MULTI_CPU")
    if starts_one and node.role.processes > 1:
        node.reject(f"on the CPU accelerate starts one process a node, not {node.role.processes}", "use torchrun")
    flags: dict[str, str | None] = {"num_processes": str(node.world)}
    # Left to itself, accelerate starts a group only where it sees several GPUs.
    if node.world > 1 and not (modes or config or "config_file" in call.flags or call.may_have_more):
        flags["multi_gpu"] = None
    is_unseen = call.may_have_more or ("config_file" in call.flags and not config)
    if node.total > 1 and ("use_deepspeed" in modes or config["distributed_type"].text == "DEEPSPEED" or is_unseen):
        flags["deepspeed_multinode_launcher"] = "standard"
    return flags


def _check_config(node: _Node, call: Call, config: Field) -> None:
    def reject(field: Field, but: str, right: object) -> None:
        hint = f"write {right}" + ("" if field.key == "distributed_type" else ", or leave it out")
        reject_setting(node.run, field, but, hint)

    job = f"the job {node.run.job}"
    machines, processes = config["num_machines"], config["num_processes"]
    if machines.integer not in (None, node.total) and "num_machines" not in call.flags:
        reject(machines, f"{job} has {pluralize(node.total, 'node')}", node.total)
    if processes.integer not in (None, -1, node.world) and "num_processes" not in call.flags:
        reject(processes, f"{job} has {node.size}", node.world)
    if config["distributed_type"].as_written.strip("'\"") == "NO" and node.world > 1 and not _MODES & call.flags.keys():
        reject(config["distributed_type"], f"{job} has {node.world} processes", "MULTI_GPU")
    gpus = config["gpu_ids"]
    if gpus.text not in (None, "all") and len(str(gpus.text).split(",")) < node.role.processes:
        reject(gpus, f"each node of {job} has {node.role.processes} processes", "all")
    key = "deepspeed_multinode_launcher"
    if node.total > 1 and call.flags.get(key, "standard") != "standard":
        node.reject(f"--{key} {call.flags[key]} needs a hostfile, which these pods lack", "leave it out")
    elif node.total > 1 and key not in call.flags and config["deepspeed_config"][key].text not in (None, "standard"):
        reject(config["deepspeed_config"][key], f"the pods of {job} have no hostfile and no ssh", "standard")


def _deepspeed_flags(node: _Node, call: Call) -> dict[str, str | None]:
    processes, written = str(node.role.processes), call.flags.get("num_gpus", "")
    picks_devices = not call.flags.keys().isdisjoint(("i", "include", "e", "exclude"))
    if node.total == 1:  # it starts a process for each GPU that it sees
        return {"num_gpus": processes} if "processesPerNode" in node.role.values and not picks_devices else {}
    if picks_devices or (names_hosts(call) and "no_ssh" not in call.flags):
        message = "this deepspeed command names its own hosts, which it would reach over ssh"
        node.reject(message, "leave out --hostfile, --include and --exclude, or write `framework: mpi`")
    if written.isdecimal() and written != processes:
        message = f"the command says --num_gpus {written}, but the job has {node.size}"
        node.reject(message, "leave it out, and set `processesPerNode` if you want fewer")
    return {"num_gpus": processes, "no_ssh": None} | ({} if names_hosts(call) else {"hostfile": f"$({_HOSTFILE})"})


def _fabric_flags(node: _Node, _: Call) -> dict[str, str | None]:
    return {"devices": str(node.role.processes)}


_LAUNCHERS = (
    _Launcher(
        ACCELERATE, _Flags("num_machines", "machine_rank", "main_process_ip", "main_process_port"), _accelerate_flags
    ),
    _Launcher(DEEPSPEED, _Flags("num_nodes", "node_rank", "master_addr", "master_port"), _deepspeed_flags),
    _Launcher(FABRIC, _Flags("num_nodes", "node_rank", "main_address", "main_port"), _fabric_flags),
)
