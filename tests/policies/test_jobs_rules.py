"""What the rules for every kind say about the kinds that had no rule of their own, or a weaker one."""

from support.planning import manifest
from support.scheduling import batch_job, pytorch_job, task, template, volcano_job
from support.tables import rule_table
from support.trainjobs import jobset, mpi, replicated, trainjob


def indexed(pod):
    job = batch_job(pod=pod)
    job["spec"] |= {"completionMode": "Indexed", "completions": 2}
    return job


def variable(name, value):
    return [{"name": name, "value": value}]


test_injected_variable_unexpanded = rule_table(
    "injected-variable-unexpanded",
    in_the_command=(indexed(template(["python", "a.py", "$(JOB_COMPLETION_INDEX)"])), ""),
    in_a_shell=(indexed(template("python a.py $JOB_COMPLETION_INDEX")), ""),
    not_indexed=(batch_job(pod=template(env={"A": "$(JOB_COMPLETION_INDEX)"})), ""),
    in_env=(indexed(template(env={"A": "$(JOB_COMPLETION_INDEX)"})), "warning env[0].value"),
    no_shell=(indexed(template(["python", "a.py", "$JOB_COMPLETION_INDEX"])), "warning containers[0].command[2]"),
    trainjob=(trainjob("torch-distributed", env=variable("A", "$(PET_NODE_RANK)")), "warning env[0].value"),
)

test_variable_not_injected = rule_table(
    "variable-not-injected",
    set_by_the_script=(indexed(template("RANK=$JOB_COMPLETION_INDEX; python a.py $RANK")), ""),
    not_exported=(indexed(template("export A=1\nRANK=$(cat /rank)\nexec python a.py $RANK")), ""),
    set_by_a_sourced_file=(indexed(template(". env.sh; python a.py $RANK")), ""),
    batch_job=(indexed(template("python a.py $RANK")), "warning containers[0].command[2]"),
)


def calling(address):
    return trainjob("torch-distributed", numNodes=2, env=variable("PEER", address))


def dialling(address):
    return pytorch_job(pod=template(["train", f"--init-method=tcp://{address}:23456"]))


test_unresolved_pod_address = rule_table(
    "unresolved-pod-address",
    second_node=(calling("sft-node-0-1.sft"), ""),
    a_bucket=(calling("s3://sft-node-0-7/data"), ""),
    master_in_a_url=(dialling("bert-master-0"), ""),
    third_node=(calling("sft-node-0-2.sft"), "warning env[0].value"),
    missing_worker_in_a_url=(dialling("bert-worker-3"), "warning containers[0].command[1]"),
)


def over_ssh(script, name="gpu"):
    launcher = task("launcher", 1, template("mpirun --hostfile /etc/volcano/gpu.host train"))
    return volcano_job(launcher, task(name, 2, template(script)), plugins={"ssh": [], "svc": []})


test_task_without_sshd = rule_table(
    "task-without-sshd",
    starts_it=(over_ssh("/usr/sbin/sshd; sleep infinity"), ""),
    is_no_host=(over_ssh("sleep infinity", name="workbench"), ""),
    host_of_any_name=(over_ssh("echo ready; sleep infinity"), "warning containers[0].command"),
)


def on_nodes(*command):
    nodes = replicated(step=None, container={"command": list(command)})
    return [mpi(nodes, replicated("launcher")), trainjob(numNodes=2, command=["mpirun", "train"])]


test_worker_without_sshd = rule_table(
    "worker-without-sshd",
    starts_it=(on_nodes("/usr/sbin/sshd", "-De"), ""),
    trainjob=(on_nodes("sleep", "infinity"), "error containers[0].command"),
)


def with_sshd(**policy):
    workers = replicated("worker", None, {"command": ["sshd", "-D"]})
    return jobset(replicated("launcher", None), workers, successPolicy=policy)


test_jobset_never_completes = rule_table(
    "jobset-never-completes",
    any_job=(with_sshd(operator="Any"), ""),
    names_the_launcher=(with_sshd(operator="All", targetReplicatedJobs=["launcher"]), ""),
    names_the_workers=(
        with_sshd(operator="Any", targetReplicatedJobs=["worker"]),
        "warning successPolicy.targetReplicatedJobs",
    ),
)


def jobset_of(jobs):
    return manifest("jobset.x-k8s.io/v1alpha2", "JobSet", "sft", {"replicatedJobs": jobs})


test_missing_replicated_jobs = rule_table(
    "missing-replicated-jobs",
    one_job=(jobset_of([{"name": "node", "template": {"spec": {"template": template()}}}]), ""),
    empty=(jobset_of([]), "warning spec.replicatedJobs"),
    null=(jobset_of(None), "warning spec.replicatedJobs"),
)
