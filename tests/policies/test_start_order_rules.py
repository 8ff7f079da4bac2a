"""Launchers and gangs that do not fit the order in which pods start, and mpirun's ways out of its pod."""

import pytest

from support.kubeflow import container, job, role
from support.launching import bash, mpi
from support.linting import lint
from support.scheduling import resource
from support.tables import rule_table
from trainlint.lint import Severity

RUN = "mpirun --allow-run-as-root -np 2 train"
SCRIPT = "containers[0].command[2]"
SSHD = "/usr/sbin/sshd -D"
INSTALL = f"apt-get install -y openssh-server && {SSHD}"
WAITING = {"launcherCreationPolicy": "WaitForWorkersReady"}
HOSTS = "-H bert-worker-0-0.bert,bert-worker-0-1.bert"
AFTER_WORKERS = {"dependsOn": [{"name": "worker", "status": "Ready"}]}
IN_ORDER = {"startupPolicy": {"startupPolicyOrder": "InOrder"}}


def mpi_job(script=RUN, retries=None, worker=None, pod=None, launcher=None, workers=2, first=None, **spec):
    inits = {"initContainers": [{"name": "wait", "image": "a:1", "command": bash(first)}]} if first else {}
    roles = {"Launcher": role(1, container(bash(script), **(launcher or {})), **inits)}
    roles["Worker"] = role(workers, container(gpus=1) | (worker or {}), **(pod or {}))
    return [job("MPIJobV2", roles, policy={"backoffLimit": retries}, **spec)]


def template(script, metadata=None, **pod):
    box = {"name": "main", **container(bash(script))}
    return {"metadata": metadata or {}, "spec": {"restartPolicy": "Never", "containers": [box], **pod}}


def jobset(launcher=None, spec=None, annotations=None, **pod):
    def entry(name, script, pods):
        batch = {"completions": pods, "parallelism": pods, "backoffLimit": 0, "template": template(script, **pod)}
        return {"name": name, "template": {"spec": batch}}

    jobs = [entry("worker", SSHD, 2), entry("launcher", f"mpirun {HOSTS} train", 1) | (launcher or {})]
    found = resource("jobset.x-k8s.io/v1alpha2", "JobSet", "bert", {"replicatedJobs": jobs, **(spec or {})})
    found["metadata"]["annotations"] = annotations or {}
    return [found]


def volcano(action, script="mpirun --hostfile /etc/volcano/worker.host train", **master):
    tasks = [{"name": "master", "replicas": 1, "template": template(script), **master}]
    tasks.append({"name": "worker", "replicas": 2, "template": template(SSHD)})
    spec = {"plugins": {"ssh": [], "svc": []}, "policies": [{"event": "PodFailed", "action": action}], "tasks": tasks}
    return [resource("batch.volcano.sh/v1alpha1", "Job", "bert", spec)]


LIKELY, POSSIBLE = f"warning {SCRIPT}", f"info {SCRIPT}"
test_launcher_starts_before_workers = rule_table(
    "launcher-starts-before-workers",
    created_later=(mpi_job(retries=0, **WAITING), ""),
    waits=(mpi_job(f"until ssh bert-worker-1.bert true; do sleep 2; done; {RUN}", 0), ""),
    calls_a_script=(mpi_job(f"/opt/prepare.sh; {RUN}", 0), ""),
    behind_an_entry_point=(mpi_job(f"/entrypoint.sh {RUN}", 0), ""),
    sleeps=(mpi_job(f"sleep 10; {RUN}", 0), ""),
    tries_again=(mpi_job(f"for try in 1 2 3; do {RUN} && break; done", 0), ""),
    probed=(mpi_job(RUN, 0, {"command": bash(INSTALL), "readinessProbe": {"tcpSocket": {"port": 22}}}, **WAITING), ""),
    v1_waits_by_itself=(mpi(RUN, kind="MPIJob", policy={"backoffLimit": 0}), ""),
    jobset_depends=(jobset(AFTER_WORKERS), ""),
    jobset_in_order=(jobset(spec=IN_ORDER), ""),
    volcano_depends=(volcano("RestartJob", dependsOn={"name": ["worker"]}), ""),
    volcano_restarts_the_pod=(volcano("RestartPod"), ""),
    init_waits=(mpi_job(workers=8, first="until getent hosts bert-worker-7.bert; do sleep 2; done"), ""),
    init_sleeps_long=(mpi_job(workers=8, first="sleep 120"), ""),
    many_workers=(mpi_job(workers=8), LIKELY),
    init_sleeps_too_little=(mpi_job(workers=8, first="sleep 5"), LIKELY),
    default_retries=(mpi_job(pod={"nodeSelector": {"pool": "gpu"}}), POSSIBLE),
    few_retries=(mpi_job(retries=2), POSSIBLE),
    no_retry=(mpi_job(f"set -e; cd /app; {RUN}", 0), LIKELY),
    horovod=(mpi_job("horovodrun -np 2 --hostfile /etc/mpi/hostfile train", 0), LIKELY),
    deepspeed=(mpi_job("deepspeed --hostfile /etc/mpi/hostfile train.py", 0), LIKELY),
    other_nodes=(mpi_job(retries=3, pod={"nodeSelector": {"pool": "gpu"}}), LIKELY),
    other_image=(mpi_job(RUN, 3, {"image": "large:1"}), LIKELY),
    workers_download=(mpi_job(retries=3, pod={"initContainers": [{"name": "data", "image": "a:1"}]}), LIKELY),
    sleeps_too_little=(mpi_job(f"sleep 5; {RUN}", 1, {"command": bash(INSTALL)}), LIKELY),
    ready_before_sshd=(mpi_job(RUN, 1, {"command": bash(INSTALL)}, **WAITING), LIKELY),
    jobset=(jobset(), LIKELY),
    volcano=(volcano("RestartJob"), LIKELY),
)

KAI = {"schedulerName": "kai-scheduler"}
test_depends_on_under_kai = rule_table(
    "depends-on-under-kai",
    no_order=(jobset(**KAI), ""),
    other_scheduler=(jobset(AFTER_WORKERS), ""),
    in_order=(jobset(spec=IN_ORDER, **KAI), ""),
    lowered=(jobset(AFTER_WORKERS, annotations={"kai.scheduler/batch-min-member": "1"}, **KAI), ""),
    depends=(jobset(AFTER_WORKERS, **KAI), "warning replicatedJobs[1].dependsOn"),
)


def in_a_group(size, **changes):
    joined = {"metadata": {"annotations": {"scheduling.k8s.io/group-name": "gang"}}, "schedulerName": "volcano"}
    group = resource("scheduling.volcano.sh/v1beta1", "PodGroup", "gang", {"minMember": size})
    return [group, *jobset(**joined, **changes)]


test_a_pod_group_that_counts_late_pods = rule_table(
    "wrong-pod-group-size",
    all_at_once=(in_a_group(3), ""),
    only_the_first=(in_a_group(2, launcher=AFTER_WORKERS), ""),
    depends=(in_a_group(3, launcher=AFTER_WORKERS), "warning spec.minMember"),
    in_order=(in_a_group(3, spec=IN_ORDER), "warning spec.minMember"),
)

FIVE = {"image": "nccl-tests:openmpi5.0.8"}
test_ranks_that_cannot_leave_a_pod = rule_table(
    "invalid-mpi-setting",
    open_mpi_4=(mpi_job(launcher={"image": "nccl-tests:openmpi4.1.5"}), ""),
    given_the_hostfile=(mpi_job("mpirun --hostfile /etc/mpi/hostfile train", launcher=FIVE), ""),
    given_the_variable=(mpi_job(f"export PRTE_MCA_prte_default_hostfile=/etc/mpi/hostfile; {RUN}", launcher=FIVE), ""),
    ucx_with_tcp=(mpi_job("mpirun -mca pml ucx -x UCX_TLS=self,sm,tcp train"), ""),
    ucx_exclusion=(mpi_job("mpirun -mca pml ucx -x UCX_TLS=^sm train"), ""),
    ucx_unused=(mpi_job("mpirun -mca pml ob1 -x UCX_TLS=self,sm train"), ""),
    btl_unused=(mpi_job("mpirun -mca pml ucx -mca btl self,vader train"), ""),
    five_by_image=(mpi_job(launcher=FIVE), LIKELY),
    five_by_program=(mpi_job(f"/opt/amazon/openmpi5/bin/{RUN}"), LIKELY),
    five_by_path=(mpi_job(f"export PATH=/opt/openmpi-5.0.6/bin:$PATH; {RUN}"), LIKELY),
    five_by_flag=(mpi_job("mpirun --prtemca plm_ssh_args -q train"), LIKELY),
    ucx=(mpi_job("mpirun -mca pml ucx -x UCX_TLS=self,sm,cuda_copy train"), LIKELY),
    ucx_exported=(mpi_job("export UCX_TLS=shm OMPI_MCA_pml=ucx; mpirun -x UCX_TLS train"), LIKELY),
    ucx_by_image=(mpi_job("mpirun -x UCX_TLS=sm,self train", launcher={"image": "tests:hpcx"}), LIKELY),
    btl=(mpi_job("mpirun -mca pml ob1 -mca btl self,vader train"), LIKELY),
    loopback=(mpi_job("mpirun -mca pml ob1 -mca btl_tcp_if_include lo train"), LIKELY),
    intel=(mpi_job("mpirun -genv I_MPI_FABRICS shm train", mpiImplementation="Intel"), LIKELY),
)

STOCK = {"image": "pytorch/pytorch:2.7.1-cuda12.8-cudnn9-runtime"}
test_a_stock_image_has_no_sshd = rule_table(
    "base-image-lacks-program",
    installed=(mpi_job(worker=STOCK | {"command": bash(INSTALL)}), ""),
    own_image=(mpi_job(worker={"command": bash(SSHD)}), ""),
    by_the_operator=(mpi_job(worker=STOCK), "warning containers[0].image"),
    by_a_script=(mpi_job(worker=STOCK | {"command": bash(f"mkdir /run/sshd; {SSHD}")}), "warning containers[0].image"),
    as_a_service=(
        mpi_job(worker=STOCK | {"command": bash("service ssh start; sleep 1d")}),
        "warning containers[0].image",
    ),
)


@pytest.mark.parametrize("launcher", ["horovodrun", "mpirun --allow-run-as-root"])
@pytest.mark.parametrize("gpus", [0, 8])
def test_ranks_on_localhost_are_one_mistake(launcher, gpus):
    content = mpi(f"{launcher} -np 6 -H localhost:6 python train.py", gpus=gpus, slotsPerWorker=8)
    found = [finding.rule for finding in lint(content) if finding.severity > Severity.INFO]
    assert [rule for rule in found if rule != "missing-shm"] == ["invalid-mpi-setting"]
