"""How an MPI job starts: the launcher runs the command through `mpirun`, and the workers wait for it."""

import re
from collections.abc import Mapping, Sequence
from posixpath import basename

from ..command import script_of
from ..pod import Start, variables
from ..run import Role, Run

HOSTFILE = "OMPI_MCA_orte_default_hostfile"
"""The variable in which operators name the file of workers and their slots."""

_LAUNCHERS = re.compile(r"(?:^|[\s;&|(/])(?:mpirun|mpiexec|horovodrun|deepspeed)(?:\s|$)")
_HOST_FLAGS = ("-H", "-host", "--host", "--hosts", "-hostfile", "--hostfile", "-machinefile", "--machinefile")
_OTHER_MPI_FLAGS = ("-ppn", "-genv", "-genvall", "-f")
_OF_THE_IMAGE = ("PATH", "LD_LIBRARY_PATH")
_AS_ROOT = {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1"}
_SSH_PORT, _SPARE_SSH_PORT = 22, 2222
_WAIT_FOR_WORKERS = """\
tries=0
while read -r host _; do
  until {ssh} "$host" true </dev/null; do
    if [ $? -eq 127 ] || [ $((tries += 1)) -gt 900 ]; then echo "cannot reach $host over ssh" >&2; exit 1; fi
    sleep 2
  done
done <"${hostfile}\""""
# The names that a Secret holds are known only in the pod. Those that describe the launcher's own pod stay there.
_FORWARD_ALL = """\
for name in $(awk 'BEGIN { for (name in ENVIRON) print name }'); do
  case $name in
    HOSTNAME|PWD|OLDPWD|SHLVL|_|OMPI_*|PRTE_*|K_MPI_*|VC_*|VK_*|NVIDIA_*|CUDA_VISIBLE_DEVICES) ;;
    *) forwarded="${forwarded:+$forwarded;}$name" ;;
  esac
done
export OMPI_MCA_mca_base_env_list="$forwarded\""""


def slots(run: Run) -> int:
    return run.nodes[0].processes


def launcher_start(
    run: Run, role: Role, over_ssh: bool, exports: Mapping[str, str] | None = None, setup: Sequence[str] = ()
) -> Start:
    """`exports` and `setup` provide the hostfile, where the operator does not."""
    if not role.argv:
        if setup:
            run.refuse("framework", f"on backend {run.backend} an MPI job needs a command; backend kubeflow does not")
        return Start([])
    argv, env, lines = role.argv, {}, list(setup)
    # A rank that starts over ssh sees neither its pod's variables nor its image's.
    names = [*dict.fromkeys([*_OF_THE_IMAGE, *variables(run, role)])]
    has_secrets = role.values.get("secrets") or role.values.get("configMaps")
    has_own_list = re.search(r"\s-x\s", " ".join(argv)) is not None and _starts_ranks(argv)
    if over_ssh:
        port = ssh_port(run)
        lines.append(_WAIT_FOR_WORKERS.format(ssh="ssh" if port == _SSH_PORT else f"ssh -p {port}", hostfile=HOSTFILE))
        if port != _SSH_PORT:
            lines.append(f'export OMPI_MCA_plm_rsh_args="-p {port} $OMPI_MCA_plm_rsh_args"')
        if has_secrets and not has_own_list:  # mpirun takes a list of names or `-x`, not both
            lines.append(_FORWARD_ALL)
            names = []
    if not _starts_ranks(argv):
        argv = [*_mpirun(run, names, over_ssh), *_as_one_program(argv)]
    else:
        env |= _AS_ROOT
        argv = _with_hosts_and_names(argv, names, ssh_port(run)) if over_ssh else argv
        if over_ssh and names and not has_own_list and script_of(argv):
            env["OMPI_MCA_mca_base_env_list"] = ";".join(names)
    return Start(argv, env, exports or {}, lines)


def worker_start(run: Run, role: Role, needs_sshd: bool) -> Start:
    if "command" in role.own:
        return Start(role.argv)
    port = ssh_port(run)
    sshd = "mkdir -p /run/sshd; exec /usr/sbin/sshd -De -o StrictModes=no" + (f" -p {port}" * (port != _SSH_PORT))
    return Start(["sh", "-c", sshd] if needs_sshd else None)


def ssh_port(run: Run) -> int:
    """On the host's network, port 22 is the node's."""
    values = run.nodes[0].values
    return _SPARE_SSH_PORT if values.get("hostNetwork") or values.get("pod", {}).get("hostNetwork") else _SSH_PORT


def has_own_sshd_port(run: Run) -> bool:
    return ssh_port(run) != _SSH_PORT


def _starts_ranks(argv: Sequence[str]) -> bool:
    is_script = basename(argv[0]) in ("sh", "bash")
    return _LAUNCHERS.search(" ".join(argv) if is_script else argv[0]) is not None


def _mpirun(run: Run, names: Sequence[str], over_ssh: bool) -> list[str]:
    words = ["mpirun", "--allow-run-as-root", "-np", str(run.node_count * slots(run)), "--bind-to", "none"]
    words += ["--map-by", "slot"]
    if run.framework == "horovod":  # it does its own RDMA, through NCCL
        words += ["--mca", "pml", "ob1", "--mca", "btl", "^openib"]
    return [*words, *_forwarding(names)]


def _as_one_program(argv: Sequence[str]) -> Sequence[str]:
    """To mpirun, a lone colon starts another program."""
    if ":" not in argv:
        return argv
    words = (":" if word == ":" else f'"${{{index}}}"' for index, word in enumerate(argv, 1))
    return ["sh", "-c", f"exec {' '.join(words)}", "sh", *("-" if word == ":" else word for word in argv)]


def _with_hosts_and_names(argv: Sequence[str], names: Sequence[str], port: int) -> list[str]:
    """Adds to the user's own launcher only what it cannot know."""
    program, flags = basename(argv[0]), {word.partition("=")[0] for word in argv}
    added: list[str] = []
    if program in ("mpirun", "mpiexec") and flags.isdisjoint(_OTHER_MPI_FLAGS):
        listed = {word.partition("=")[0] for flag, word in zip(argv, argv[1:], strict=False) if flag == "-x"}
        added = _forwarding([name for name in names if name not in listed])
    elif program in ("horovodrun", "deepspeed") and flags.isdisjoint((*_HOST_FLAGS, "--host-discovery-script")):
        added = ["--hostfile", f"$({HOSTFILE})"]
        added += ["--ssh-port" if program == "horovodrun" else "--ssh_port", str(port)] * (port != _SSH_PORT)
    return [argv[0], *added, *argv[1:]]


def _forwarding(names: Sequence[str]) -> list[str]:
    return [word for name in names for word in ("-x", name)]
