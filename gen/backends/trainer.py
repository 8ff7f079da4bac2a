"""A TrainJob: on the runtime that Trainer ships where that can carry the spec, else on one of the job's own."""

from trainlint.kinds.jobset import JOB_NAME_LABEL, POD_INDEX_LABEL, longest_jobset_name
from trainlint.kinds.targets import Version
from trainlint.kinds.trainer import (
    ANCESTOR_LABEL,
    LAUNCHER,
    NODE,
    POLICIES,
    QUEUE_ANNOTATION,
    TrainingRuntime,
    TrainJob,
    num_nodes_for,
    patch_entry,
    patch_key,
)
from trainlint.kinds.volcano import VolcanoJob
from trainlint.source.field import Field

from ..pod import ISTIO_OPT_OUT, Start, pod_template
from ..run import Role, Run
from ..spec.values import Values
from . import common, mpi, torch

FRAMEWORKS = {"pytorch": "torch", "mpi": "mpi", "horovod": "mpi", "jax": "jax", "xgboost": "xgboost"}
"""With the `mlPolicy` of each."""

_HAS_GANGS, _HAS_DEADLINE = (2, 1), (2, 2)
_TRAINER_FIELDS = {
    "image": "image",
    "command": "command",
    "args": "args",
    "env": "env",
    "resources": "resourcesPerNode",
}
_PATCHABLE = {
    **dict.fromkeys(("serviceAccountName", "nodeSelector", "tolerations", "volumes", "containers"), (2, 0)),
    **dict.fromkeys(("affinity", "imagePullSecrets", "metadata"), (2, 1)),
    "securityContext": (2, 2),
    "terminationGracePeriodSeconds": (2, 3),
}
"""The release from which a TrainJob can set each field of a shipped runtime's pod."""
# The names that the Training Operator gives these values, so that a program needs no change.
_RANKS = {
    "torch": {
        "RANK": "$PET_NODE_RANK",
        "WORLD_SIZE": "$PET_NNODES",
        "MASTER_ADDR": "$PET_MASTER_ADDR",
        "MASTER_PORT": "$PET_MASTER_PORT",
    },
    "jax": {
        "PROCESS_ID": "$JAX_PROCESS_ID",
        "NUM_PROCESSES": "$JAX_NUM_PROCESSES",
        "COORDINATOR_ADDRESS": "${JAX_COORDINATOR_ADDRESS%:*}",
        "COORDINATOR_PORT": "${JAX_COORDINATOR_ADDRESS##*:}",
    },
    "xgboost": {"RANK": "$DMLC_TASK_ID", "MASTER_ADDR": "$DMLC_TRACKER_URI", "MASTER_PORT": "$DMLC_TRACKER_PORT"},
}


def build(run: Run) -> common.Built:
    kind, policy = common.kind_of(TrainJob), FRAMEWORKS[run.framework]
    release = common.release_of(run, kind)
    _check(run, release, policy)
    node = run.nodes[0]
    templates = {NODE: pod_template(run, node, NODE, _node_start(run, node, policy))}
    trainer: Values = {"numNodes": num_nodes_for(run.node_count)}
    if launcher := run.role("launcher"):
        templates[LAUNCHER] = pod_template(run, launcher, NODE, mpi.launcher_over_ssh(run, launcher))
        trainer["numProcPerNode"] = mpi.slots(run)
        trainer |= _taken_from(templates[LAUNCHER], ("command", "args"))
    else:
        if policy == "torch" and (processes := torch.shared_processes(run) or _processes_for_a_script(node)):
            trainer["numProcPerNode"] = processes
        trainer |= _taken_from(templates[NODE], tuple(_TRAINER_FIELDS))
    spec: Values = {"runtimeRef": {"name": f"{policy}-distributed"}, "trainer": trainer}
    if run.timeout and release >= _HAS_DEADLINE:
        spec["activeDeadlineSeconds"] = run.timeout
    runtime = None
    if (patch := _patch_for_shipped(run, templates[NODE], release)) is None:
        spec["runtimeRef"] = {"name": run.name, "kind": "TrainingRuntime"}
        runtime = _own_runtime(run, templates, release, node.values["image"])
    elif patch:
        spec[patch_key(release)] = [patch_entry(release, [NODE], patch)]
    job = common.manifest(kind, run.name, spec)
    common.join_kueue(run, job, "")
    longest = min(longest_jobset_name(name, 1, run.node_count if name == NODE else 1) for name in templates)
    return common.Built(job, longest, {JOB_NAME_LABEL: LAUNCHER if launcher else NODE, POD_INDEX_LABEL: "0"}, runtime)


def _check(run: Run, release: Version, policy: str) -> None:
    if not POLICIES[policy].releases.holds(release):
        able = common.span_of("trainer", POLICIES[policy].releases)
        run.settings.give_up(
            "backend", f"trainer {release} cannot run {run.framework}; {able} can, and backend kubeflow"
        )
    common.check_sidecars(run, "trainer", release)
    if common.volcano_queue(run) and release < _HAS_GANGS:
        run.refuse("queue", f"trainer {release} cannot use a Volcano queue; trainer 2.1 or newer can")
    first, last = run.nodes[0], run.nodes[-1]
    for key in sorted(first.own.keys() | last.own.keys()):
        if key != "machine" and first.values.get(key) != last.values.get(key):
            role = first if key in first.own else last
            message = f"all nodes of a TrainJob are alike, so its {role.name} cannot have its own {key}"
            run.refuse(("roles", role.name, key), f"{message}; backend kubeflow can do that")


def _node_start(run: Run, role: Role, policy: str) -> Start:
    if run.is_mpi:
        return mpi.worker_start(run, role, needs_sshd=True)
    if policy == "torch":
        return Start(role.argv, exports=torch.script_exports(role, _RANKS[policy]))
    size = {"WORLD_SIZE": str(run.node_count)} if policy == "xgboost" else {}
    return Start(role.argv, size, _RANKS[policy])


def _processes_for_a_script(role: Role) -> int | None:
    """Left to itself, Trainer counts CPUs where a device's name does not say GPU."""
    return None if torch.is_plain_script(role) or not torch.processes_env(role) else role.processes


def _taken_from(template: Values, keys: tuple[str, ...]) -> Values:
    """Moves fields of the training container to `spec.trainer`."""
    containers = template["spec"]["containers"]
    main: Values = next((container for container in containers if container.get("name") == NODE), {})
    return {_TRAINER_FIELDS[key]: main.pop(key) for key in keys if key in main}


def _patch_for_shipped(run: Run, template: Values, release: Version) -> Values | None:
    """What the pod needs beyond `spec.trainer`. None if a shipped runtime cannot carry the run."""
    needs_job_fields = "retries" in run.values or (run.timeout and release < _HAS_DEADLINE)
    has_runtime_patch = any(patch.get("target") == "runtime" for patch in run.get("patches", ()))
    if run.is_mpi or needs_job_fields or has_runtime_patch or common.volcano_queue(run):
        return None
    pod = dict(template["spec"])
    if pod["containers"] == [{"name": NODE}]:
        del pod["containers"]
    elif not _has_only_patchable_mounts(Field(pod)["containers"]):
        return None
    metadata = {"metadata": template["metadata"]}
    if release < _PATCHABLE["metadata"] and template["metadata"] == {"labels": ISTIO_OPT_OUT}:
        metadata = {}
    if any(key not in _PATCHABLE or release < _PATCHABLE[key] for key in (*metadata, *pod)):
        return None
    return metadata | ({"spec": pod} if pod else {})


def _has_only_patchable_mounts(containers: Field) -> bool:
    """A TrainJob tells its mounts apart by their volume, so it can mount each only once."""
    keys = [key for container in containers for key, _ in container.entries()]
    volumes = [mount["name"].string for mount in containers[0]["volumeMounts"]]
    return keys == ["name", "volumeMounts"] and len(set(volumes)) == len(volumes)


def _own_runtime(run: Run, templates: dict[str, Values], release: Version, image: str) -> Values:
    queue = common.volcano_queue(run)
    # A restarted JobSet starts its Jobs' deadlines anew, so under one of those the containers restart in place.
    deadline = run.timeout if release < _HAS_DEADLINE else None
    jobs = []
    for name, template in templates.items():
        in_place = bool(deadline and run.retries)
        pod = {"restartPolicy": "OnFailure" if in_place else "Never"} | template["spec"]
        pod["containers"] = [
            {"name": NODE, "image": image} | one if one.get("name") == NODE else one for one in pod["containers"]
        ]
        limit = common.restart_limit(run, run.node_count if name == NODE else 1) if in_place else 0
        job_spec = {"backoffLimit": limit} | ({"activeDeadlineSeconds": deadline} if deadline else {})
        scheduler = {"schedulerName": VolcanoJob.SCHEDULER} if queue else {}
        step = {"metadata": {"labels": {ANCESTOR_LABEL: "trainer"}}} if name == LAUNCHER or not run.is_mpi else {}
        jobs.append(
            {"name": name, "template": step | {"spec": job_spec | {"template": template | {"spec": scheduler | pod}}}}
        )
    jobset: Values = {} if deadline else {"failurePolicy": {"maxRestarts": run.retries}}
    options: Values = {}
    if run.is_mpi:
        options = {"mpiImplementation": "OpenMPI", "runLauncherAsNode": False}
        jobset["successPolicy"] = {"operator": "All", "targetReplicatedJobs": [LAUNCHER]}
    spec: Values = {"mlPolicy": {"numNodes": 1, FRAMEWORKS[run.framework]: options}}
    metadata = {}
    if queue:
        spec["podGroupPolicy"] = {"volcano": {}}
        metadata = {"metadata": {"annotations": {QUEUE_ANNOTATION: queue}}}
    spec["template"] = metadata | {"spec": jobset | {"replicatedJobs": jobs}}
    return common.manifest(common.kind_of(TrainingRuntime), run.name, spec)
