from support.linting import fixed, lint
from support.scheduling import (
    COMPLETE,
    GPU,
    RESTART,
    pytorch_job,
    resource,
    task,
    template,
    verdicts,
    volcano_job,
    volcano_queue,
)
from support.tables import table
from support.trainjobs import torch, trainjob
from trainlint.lint.registry import all_rules
from trainlint.policies.volcano.host_discovery import unknown_host_list

MASTER = task("master", 1)
DECIDER = task("master", 1, policies=[COMPLETE])
SSHD = task(pod=template("mkdir -p /run/sshd; /usr/sbin/sshd -D;", gpus=1, restartPolicy="OnFailure"))
SVC = {"svc": []}


def on(version):
    return {"volcano": version}


@table(
    {
        "one-task-switched-off": (volcano_job(task("ps", 0), task()), ""),
        "unnamed": (volcano_job(task(None), task(None)), ""),
        "name-just-fits": (volcano_job(task(replicas=10), name="a" * 54, plugins=SVC), ""),
        "long-index-without-svc": (volcano_job(task(replicas=11), name="a" * 54), ""),
        "dot-without-svc": (volcano_job(name="llama-3.1"), ""),
        "unlimited-task-retries": (volcano_job(task(maxRetry=-1)), "", on("1.12")),
        "no-tasks": (volcano_job(tasks=[]), "task-without-pods"),
        "replicas-left-out": (volcano_job(task(replicas=None), minAvailable=2), "task-without-pods"),
        "no-pods": (volcano_job(task("a", 0), task(replicas=0)), "task-without-pods"),
        "no-master-pod": (volcano_job(task("master", 0), task(), plugins={"pytorch": []}), "task-without-pods"),
        "negative": (volcano_job(task(replicas=-1)), "negative-volcano-count", on("1.12")),
        "same-name": (volcano_job(task(), task()), "invalid-task-name"),
        "capital": (volcano_job(task("Master", 1), plugins={"pytorch": []}), "invalid-task-name"),
        "long-index": (volcano_job(task(replicas=11), name="a" * 54, plugins=SVC), "volcano-name-too-long"),
        "leading-digit": (volcano_job(MASTER, name="7b", plugins={"pytorch": []}), "volcano-name-breaks-service"),
        "both-claims": (
            volcano_job(volumes=[{"mountPath": "/d", "volumeClaim": {}, "volumeClaimName": "d"}]),
            "invalid-job-volume",
        ),
        "same-mount": (
            volcano_job(volumes=[{"mountPath": "/d", "volumeClaimName": name} for name in "ab"]),
            "invalid-job-volume",
        ),
        "switched-off-on-1.6": (volcano_job(task("spare", 0), task()), "", on("1.6")),
        "switched-off-on-1.5": (volcano_job(task("spare", 0), task()), "task-without-pods", on("1.5")),
        "numa-without-cpu": (volcano_job(task(topologyPolicy="restricted")), "invalid-task-topology"),
    }
)
def test_tasks(content, expected, targets):
    assert verdicts(content, **targets) == expected


PAIR = MASTER, task()


def pytorch(*arguments, tasks=PAIR):
    return volcano_job(*tasks, plugins={"pytorch": list(arguments)})


LEADER = task("leader", 1), task()
SIDE_TASK = task("board", 1, template(containers=[{"name": "board", "image": "board:1"}]))
SIDE = DECIDER, task(), SIDE_TASK


@table(
    {
        "two-items": (pytorch("--master", "leader", tasks=LEADER), ""),
        "one-dash": (pytorch("-master=leader", tasks=LEADER), ""),
        "unknown-argument": (pytorch("--master=${LEADER}", tasks=LEADER), ""),
        "key-with-spaces": (volcano_job(plugins={**SVC, "ssh": ["--ssh-public-key=ssh-rsa AAAA"]}), ""),
        "side-task": (pytorch(tasks=SIDE), "", on("1.12")),
        "side-task-of-tensorflow": (volcano_job(task(), SIDE_TASK, plugins={"tensorflow": []}), ""),
        "mpi-master-alone": (volcano_job(MASTER, plugins={"mpi": []}), "", on("1.15")),
        "mpi-master-alone-on-1.14": (volcano_job(MASTER, plugins={"mpi": []}), "plugin-task-missing", on("1.14")),
        "side-task-on-1.11": (pytorch(tasks=SIDE), "task-outside-plugin", on("1.11")),
        "worker-by-another-name": (pytorch(tasks=(MASTER, task("trainer"))), "task-outside-plugin"),
        "no-master": (pytorch(tasks=LEADER), "plugin-task-missing"),
        "two-masters": (pytorch(tasks=(task("master"), task())), "several-plugin-masters"),
        "stops-at-unknown-flag": (pytorch("--prot=1", "--master=leader", tasks=LEADER), "ignored-plugin-argument"),
        "flag-and-value-joined": (pytorch("--master leader", tasks=LEADER), "ignored-plugin-argument"),
        "flag-of-a-later-release": (pytorch("--wait-master-enabled"), "ignored-plugin-argument?", on("1.13")),
        "port-is-no-number": (pytorch("--port=http"), "ignored-plugin-argument?"),
        "horovod": (volcano_job(plugins={"horovod": []}), "unknown-volcano-plugin"),
        "null-but-implied": (volcano_job(MASTER, plugins={"pytorch": [], "svc": None}), "null-volcano-plugin?"),
    }
)
def test_plugins(content, expected, targets):
    assert verdicts(content, **targets) == expected


def mpirun(flags):
    launcher = {**DECIDER, "template": template(f"mpirun --allow-run-as-root {flags} python train.py")}
    return volcano_job(launcher, SSHD, plugins={"mpi": []})


def running(script=None, plugins=SVC, env=None, **pod):
    return volcano_job(task(pod=template(script, env=env, **pod)), plugins=plugins)


@table(
    {
        "svc-variables": (running("echo ${VC_WORKER_HOSTS%%,*} $VC_WORKER_NUM; cat /etc/volcano/worker.host"), ""),
        "with-a-default": (running("echo ${VC_TASK_INDEX:-0}"), ""),
        "own-variable": (running("MPI_HOST=$(cat /etc/volcano/worker.host); echo $MPI_HOST"), ""),
        "in-a-comment": (running("# cat /etc/volcano/ps.host\ntrue"), ""),
        "computed-file-name": (running("cat /etc/volcano/*.host /etc/volcano/work$X.host"), ""),
        "kubelet-expands-it": (running(["python", "train.py", "$(VC_WORKER_NUM)"]), ""),
        "own-address": (running(env={"PEER": "bert-worker-1.bert:80"}), ""),
        "one-pod-tf-config": (
            volcano_job(task(replicas=1, pod=template(env={"TF_CONFIG": "{}"})), plugins={"tensorflow": []}),
            "",
        ),
        "own-master-address": (running("export MASTER_ADDR=${VC_WORKER_HOSTS%%,*}; echo $MASTER_ADDR"), ""),
        "oversubscribed": (mpirun("--oversubscribe --host $MPI_HOST -np 8"), ""),
        "hosts-with-slots": (mpirun("--host ${MPI_HOST//,/:4,}:4 -np 8"), ""),
        "one-slot-a-host": (mpirun("--host ${VC_WORKER_HOSTS} -np 8"), "host-list-lacks-slots?"),
        "no-pytorch-plugin": (running("python train.py --master $MASTER_ADDR"), "missing-volcano-plugin?"),
        "no-env-plugin": (running("echo $VK_TASK_INDEX"), "missing-volcano-plugin"),
        "no-plugins": (running("cat /etc/volcano/worker.host", plugins=None), "missing-volcano-plugin"),
        "ssh-alone": (running(plugins={"ssh": []}), "missing-volcano-plugin?"),
        "no-keys": (
            volcano_job({**DECIDER, "template": template("mpirun python a.py")}, SSHD, plugins=SVC),
            "missing-volcano-plugin?",
        ),
        "no-such-task": (running("echo $VC_NODE_NUM $VC_NODE_NUM"), "unknown-host-list"),
        "in-an-env-value": (running(env={"N": "$(VC_WORKER_NUM)"}), "plugin-variable-unexpanded"),
        "overwritten": (running(env={"TF_CONFIG": "{}"}, plugins={"tensorflow": []}), "plugin-overwrites-variable?"),
        "index-too-high": (running(env={"PEER": "bert-worker-2.bert"}), "unresolved-task-address"),
        "address-without-svc": (running(env={"PEER": "bert-worker-0.bert"}, plugins=None), "unresolved-task-address"),
        "another-jobs-address": (running(env={"PEER": "gpt-2-worker-0.gpt-2"}), "unresolved-task-address?"),
        "no-domain": (running(env={"MASTER_ADDR": "bert-worker-0"}), "unresolved-task-address?"),
    }
)
def test_wiring(content, expected, targets):
    assert verdicts(content, **targets) == expected


def test_the_caret_and_the_fix_find_the_line_of_a_script():
    job = """\
        apiVersion: batch.volcano.sh/v1alpha1
        kind: Job
        metadata: {name: bert}
        spec:
          plugins: {svc: []}
          tasks:
            - name: gpu-node
              template:
                spec:
                  containers:
                    - args:
                        - |
                          set -e
                          cat /etc/volcano/gpu-node.host
    """
    [found] = lint(job, unknown_host_list)
    assert found.at.span.line == 14
    assert "set -e\n                  cat /etc/volcano/gpu_node.host\n" in fixed(job, unknown_host_list)["job.yaml"]


def with_policies(*policies, restart="Never"):
    return volcano_job(task(pod=template(restartPolicy=restart)), policies=list(policies))


PENDING = {"event": "PodPending", "action": "AbortJob"}


@table(
    {
        "on-job-and-task": (volcano_job(task(policies=[RESTART])), ""),
        "twice-in-one-policy": (with_policies({**RESTART, "events": ["PodFailed"]}), ""),
        "star-beside-a-code": (
            with_policies({**RESTART, "event": "*"}, {"exitCode": 3, "action": "AbortJob"}),
            "policy-punishes-success?",
        ),
        "pending-with-timeout": (with_policies({**PENDING, "timeout": "10m"}), ""),
        "restarts-are-counted": (with_policies({**RESTART, "events": ["TaskFailed"]}, restart="OnFailure"), ""),
        "event-and-code": (with_policies({**RESTART, "exitCode": 1}), "invalid-lifecycle-policy"),
        "no-trigger": (with_policies({"action": "AbortJob"}), "invalid-lifecycle-policy"),
        "no-action": (with_policies({"event": "PodFailed"}), "invalid-lifecycle-policy"),
        "code-zero": (with_policies({"exitCode": 0, "action": "CompleteJob"}), "invalid-lifecycle-policy"),
        "internal-event": (with_policies({**RESTART, "event": "OutOfSync"}), "invalid-lifecycle-policy"),
        "action-of-a-code": (with_policies({"exitCode": 3, "action": "restartJob"}), "invalid-lifecycle-policy?"),
        "pending-on-1.10": (with_policies(PENDING), "invalid-lifecycle-policy", on("1.10")),
        "star-beside-an-event": (
            with_policies(RESTART, {**RESTART, "event": "*"}),
            "duplicate-lifecycle-policy policy-punishes-success?",
        ),
        "code-twice": (with_policies(*[{"exitCode": 3, "action": "AbortJob"}] * 2), "duplicate-lifecycle-policy"),
        "pending-without-timeout": (with_policies(PENDING), "ineffective-lifecycle-policy?"),
        "timeout-on-1.10": (with_policies({**RESTART, "timeout": "1m"}), "ineffective-lifecycle-policy?", on("1.10")),
        "no-restarts-to-count": (with_policies({**RESTART, "event": "TaskFailed"}), "failure-policy-never-fires?"),
    }
)
def test_lifecycle(content, expected, targets):
    assert verdicts(content, **targets) == expected


LOOPING = task(pod=template(gpus=1, restartPolicy=None))
BOARD = {"name": "board", "image": "tb:1", "command": ["tensorboard", "--logdir=/logs"]}


def with_sidecar():
    pod = template("python train.py", gpus=1)
    pod["spec"]["containers"].append(BOARD)
    return volcano_job(task(pod=pod))


@table(
    {
        "all-exit": (volcano_job(MASTER, task()), ""),
        "launcher-decides": (volcano_job(DECIDER, SSHD), ""),
        "job-level-policy": (volcano_job(MASTER, SSHD, policies=[COMPLETE, RESTART]), ""),
        "min-success": (volcano_job(MASTER, SSHD, minSuccess=1), ""),
        "always-beside-a-decider": (volcano_job(DECIDER, LOOPING), ""),
        "only-a-shell-to-work-in": (volcano_job(task(pod=template("sleep infinity", restartPolicy=None))), ""),
        "sshd-then-work": (volcano_job(MASTER, task(pod=template("/usr/sbin/sshd -D & python train.py"))), ""),
        "sleeps-only-on-failure": (volcano_job(MASTER, task(pod=template("python train.py || sleep infinity"))), ""),
        "nothing-decides": (volcano_job(MASTER, SSHD), "job-never-completes"),
        "policy-on-the-server": (volcano_job(MASTER, {**SSHD, "policies": [COMPLETE]}), "job-never-completes"),
        "min-success-counts-servers": (volcano_job(MASTER, SSHD, minSuccess=3), "job-never-completes"),
        "parameter-server": (volcano_job(task("ps"), task(), plugins={"tensorflow": []}), "job-never-completes?"),
        "sidecar": (with_sidecar(), "job-never-completes"),
        "always": (volcano_job(LOOPING), "task-restarts-always"),
        "always-may-be-a-service": (volcano_job(task(pod=template(restartPolicy="Always"))), "task-restarts-always?"),
    }
)
def test_completion(content, expected, targets):
    assert verdicts(content, **targets) == expected


def annotated(content, key="scheduling.volcano.sh/queue-name", value="research"):
    return content | {"metadata": content["metadata"] | {"annotations": {key: value}}}


def shares(guarantee=None, **spec):
    return volcano_queue("team", guarantee={"resource": guarantee}, **spec)


WITHOUT_SPEC = {key: value for key, value in volcano_queue("research").items() if key != "spec"}
PARENT = volcano_queue("research", deserved={GPU: 8})


def child(name, gpus):
    return volcano_queue(name, parent="research", deserved={GPU: gpus})


def nesting(is_on):
    plugins = f"[{{name: gang}}, {{name: predicates}}, {{name: capacity, enableHierarchy: {str(is_on).lower()}}}]"
    data = {"volcano-scheduler.conf": f"actions: enqueue, allocate, reclaim\ntiers: [{{plugins: {plugins}}}]"}
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "scheduler"}, "data": data}


OVERDRAWN = [PARENT, child("a", 4), child("b", 5)]


@table(
    {
        "weight-zero-is-defaulted": (shares(weight=0), "", on("1.12")),
        "any-device": (shares(capability={"huawei.com/Ascend910": 8, "hugepages-2Mi": "1Gi", "pods": 9}), ""),
        "guarantee-alone-on-1.13": (shares({GPU: 4}), "", on("1.13")),
        "unchecked-on-1.12": (shares(deserved={GPU: 8}, capability={GPU: 4}), "", on("1.12")),
        "children-fit": ([PARENT, child("a", 4), child("b", 4), volcano_job(queue="a")], ""),
        "another-teams-queue": ([volcano_queue("team-a"), volcano_queue("serving"), volcano_job(queue="team-b")], ""),
        "parent-on-1.10": ([PARENT, child("a", 4), volcano_job(queue="research")], "", on("1.10")),
        "quota-name": (shares(capability={f"requests.{GPU}": 8}), "queue-resource-ignored"),
        "guarantee-at-the-cap": (shares({GPU: 4}, capability={GPU: 4}), "", on("1.12")),
        "guarantee-lifts-the-cap": (shares({GPU: 8}, capability={GPU: 4}), "invalid-queue-share?", on("1.12")),
        "deserved-too-high": (shares(deserved={GPU: 8}, capability={GPU: 4}), "invalid-queue-share", on("1.13")),
        "left-out-is-zero-on-1.13": (
            shares(deserved={GPU: 8}, capability={"cpu": 4}),
            "invalid-queue-share",
            on("1.13"),
        ),
        "children-too-large": ([PARENT, child("a", 4), child("b", 5)], "queue-exceeds-parent"),
        "no-tree-before-1.11": (OVERDRAWN, "", on("1.10")),
        "flat-scheduler": ([*OVERDRAWN, nesting(False)], "missing-scheduler-plugin?", on("1.13")),
        "tree-stops-the-scheduler": ([*OVERDRAWN, nesting(True)], "queue-exceeds-parent", on("1.13")),
        "tree-may-stop-the-scheduler": (OVERDRAWN, "queue-exceeds-parent?", on("1.11")),
        "empty-spec": (volcano_queue() | {"spec": {}}, ""),
        "no-spec": (WITHOUT_SPEC, "invalid-queue-share"),
        "no-spec-on-the-default-queue": (WITHOUT_SPEC | {"metadata": {"name": "default"}}, ""),
        "weight-is-the-schemas-from-1.12": (volcano_queue(weight=-1), "", on("1.12")),
        "negative-weight": (volcano_queue(weight=-1), "invalid-queue-share", on("1.11")),
        "annotation-beside-a-queue": (annotated(volcano_job(queue="research")), ""),
        "mpi-operator-reads-it": (annotated(resource("kubeflow.org/v2beta1", "MPIJob", "bert", {})), ""),
        "no-volcano-policy": ([annotated(trainjob()), torch()], ""),
        "annotation-on-a-volcano-job": (annotated(volcano_job()), "queue-annotation-ignored?"),
        "annotation-on-a-pytorch-job": (annotated(pytorch_job()), "queue-annotation-ignored?"),
        "annotation-on-a-train-job": (
            [annotated(trainjob()), torch(gang={"volcano": {}})],
            "queue-annotation-ignored?",
        ),
        "job-in-a-parent": ([PARENT, child("a", 4), volcano_job(queue="research")], "queue-takes-no-jobs"),
    }
)
def test_queues(content, expected, targets):
    assert verdicts(content, **targets) == expected


def cron(schedule="0 2 * * *", job=None, name="nightly"):
    spec = {"schedule": schedule, "jobTemplate": {"spec": (job or volcano_job())["spec"]}}
    return resource("batch.volcano.sh/v1alpha1", "CronJob", name, spec)


@table(
    {
        "steps-and-names": (cron("*/90 1-5 * JAN MON-FRI"), ""),
        "shorthand": (cron("@every 6h"), ""),
        "sunday-as-seven": (cron("0 2 * * 7"), "invalid-volcano-cron"),
        "zone-in-schedule": (cron("CRON_TZ=UTC 0 2 * * *"), "invalid-volcano-cron"),
        "template-is-a-job": (cron(job=volcano_job(minAvailable=3)), "gang-exceeds-pods"),
        "time-is-appended": (cron(name="a" * 50), "volcano-name-too-long"),
        "address-lacks-the-time": (
            cron(job=running(env={"PEER": "nightly-worker-0.nightly"})),
            "unresolved-task-address",
        ),
    }
)
def test_cron_jobs(content, expected, targets):
    assert verdicts(content, **targets) == expected


def delivered(*resources, **settings):
    source = {"repoURL": "https://git.example.com/ml.git", "path": "jobs"}
    spec = {"project": "default", "source": source, "destination": {"name": "in-cluster", "namespace": "ml"}}
    return {
        "app.yaml": resource("argoproj.io/v1alpha1", "Application", "bert", spec | settings),
        "jobs/all.yaml": list(resources),
    }


def queued_in_wave(wave):
    queue = annotated(volcano_queue("research"), "argocd.argoproj.io/sync-wave", wave)
    return queue, volcano_job(task(maxRetry=3, minAvailable=2), queue="research")


def components(**tags):
    pods = {
        name: template(container={"image": f"volcanosh/vc-{name.replace('_', '-')}:{tag}"})
        for name, tag in tags.items()
    }
    return [resource("apps/v1", "Deployment", name, {"template": pod}) for name, pod in pods.items()]


@table(
    {
        "applied-by-hand": (volcano_job(), ""),
        "written-out": (delivered(volcano_job(task(pod=template(gpus=1), maxRetry=3, minAvailable=2))), ""),
        "one-release": (components(scheduler="v1.12.1", controller_manager="v1.12.4"), ""),
        "defaults-drop-out": (delivered(volcano_job()), "second-sync-refused?"),
        "zero-is-unset": (delivered(volcano_job(task(maxRetry=0))), "second-sync-refused?"),
        "number-becomes-text": (delivered(volcano_job(task(pod=template(gpus=1), maxRetry=3))), "quantity-drifts?"),
        "queue-first": (delivered(*queued_in_wave("-1")), ""),
        "sync-is-tried-again": (delivered(*queued_in_wave("0"), syncPolicy={"automated": {}}), ""),
        "one-wave-by-hand": (delivered(*queued_in_wave("0")), "queue-synced-late?"),
        "queue-last": (delivered(*queued_in_wave("1"), syncPolicy={"automated": {}}), "queue-synced-late?"),
        "two-releases": (components(scheduler="v1.11.2", controller_manager="v1.12.4"), "mixed-volcano-versions?"),
        "floating": (components(scheduler="latest", controller_manager="latest"), "mixed-volcano-versions?"),
        "old-scheduler": (components(scheduler="v1.5.1", controller_manager="v1.6.0"), "mixed-volcano-versions"),
    }
)
def test_delivery(content, expected, targets):
    assert verdicts(content, **targets) == expected


def test_writing_the_defaults_out_leaves_nothing_to_drift():
    repo = delivered(volcano_job(task(pod=template(gpus=1, hostNetwork=True))))
    changed = fixed(repo, all_rules()["second-sync-refused"], unsafe=False)
    assert "dnsPolicy: ClusterFirstWithHostNet" in changed["jobs/all.yaml"]
    assert verdicts(repo | changed) == ""


def beside_gpus(name):
    return volcano_job(task(name, 1), task(pod=template(gpus=1)), policies=[COMPLETE])


def prepared_by(name, **pod):
    return volcano_job(task(name, 1, template(**pod)), task(dependsOn={"name": [name]}), minAvailable=1)


@table(
    {
        "waits-for-a-server": (prepared_by("store"), ""),
        "held-by-a-probe": (prepared_by("download", container={"readinessProbe": {"exec": {"command": ["a"]}}}), ""),
        "a-launcher-ends-first": (beside_gpus("launcher"), ""),
        "a-side-task-ends-first": (beside_gpus("tokenize"), "job-completes-early~"),
        "ready-at-once": (prepared_by("download"), "dependency-not-awaited~"),
    }
)
def test_tasks_that_prepare(content, expected, targets):
    rules = [all_rules()[id] for id in ("job-completes-early", "dependency-not-awaited")]
    assert verdicts(content, **targets) == ""
    assert " ".join(f"{finding.rule}~" for finding in lint(content, *rules)) == expected


def ranked(first, second, nodes=3, address="$VC_MASTER_HOSTS"):
    line = f"torchrun --nnodes={nodes} --master_addr={address} --node_rank"
    tasks = task("master", 1, template(f"{line}={first} a.py")), task(pod=template(f"{line}={second} a.py"))
    return volcano_job(*tasks, plugins=SVC | {"env": []})


@table(
    {
        "shifted": (ranked("0", "$((VC_TASK_INDEX + 1))"), ""),
        "master-comes-last": (ranked("2", "$VC_TASK_INDEX"), ""),
        "tasks-train-apart": (ranked("0", "$VC_TASK_INDEX", 2, "${VC_WORKER_HOSTS%%,*}"), ""),
        "both-from-zero": (ranked("$VC_TASK_INDEX", "$(VC_TASK_INDEX)"), "task-variable-misread?"),
        "zero-by-hand": (ranked("0", "$VK_TASK_INDEX"), "task-variable-misread?"),
        "list-as-address": (
            ranked("0", "$R", address="$VC_WORKER_HOSTS"),
            "task-variable-misread? task-variable-misread?",
        ),
    }
)
def test_ranks(content, expected, targets):
    assert verdicts(content, **targets) == expected


def test_the_webhook_fills_in_a_weight_of_zero_before_the_schema_sees_it():
    assert [finding.rule for finding in lint(volcano_queue(weight=0))] == []
    assert [finding.rule for finding in lint(volcano_queue(weight=-1))] == ["invalid-value"]
