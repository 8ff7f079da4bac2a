"""Tells pods that train together from pods that work alone."""

from trainlint.kinds.job import Job, Role, total

from .launchers import Launch, Mpirun, NodeLauncher, Torchrun, launches

_PEER_VARIABLES = ("MASTER_ADDR", "TF_CONFIG", "DMLC_ROLE")


def pods_needed_together(job: Job) -> int:
    """Returns how many pods must be placed at once for training to start, or 0 if the job does not show it."""
    early = [role for role in job.roles if not role.starts_late]
    started = launches(job, Launch)
    if any(launch.flag("min-np", "min-num-proc", "host-discovery-script") for launch in started):
        return 0
    torchruns = [launch for launch in started if isinstance(launch, Torchrun)]
    for launch in torchruns:
        if launch.nodes and launch.nodes[0] < launch.nodes[1]:
            return min(launch.nodes[0], total(role.count for role in early) or 0)
        nodes = launch.setting("nnodes")
        if not launch.nodes and nodes and ":" in nodes.written:
            return 0
    if job.collective_size is not None:
        return job.collective_size
    if any(isinstance(launch, Mpirun) for launch in started) and any(role.never_exits for role in job.roles):
        peers = {role for role in early if role.never_exits}
    elif torchruns:
        peers = {launch.role for launch in torchruns if launch.setting("nnodes") and launch.nodes != (1, 1)}
    else:
        peers = set(filter(_names_peers, early))
        peers |= {launch.role for launch in started if isinstance(launch, NodeLauncher) and launch.spans_pods}
    return total(role.count for role in early if role in peers) or 0


def _names_peers(role: Role) -> bool:
    return any(
        name in container.env and container.env[name]["value"].value not in ("localhost", "127.0.0.1")
        for container in role.pod.containers
        for name in _PEER_VARIABLES
    )
