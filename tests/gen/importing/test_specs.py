"""What a spec holds, and what `import` says about it."""

import json

import pytest

from support import generating
from support.generating import complaints, container, counts, rendered, templates, variables
from support.importing import Trip, substance
from support.planning import manifest

IMAGE = "registry.example.com/ml/bert:1.4.2"


def template(name="pytorch", pod=None, **fields):
    return {"spec": {"containers": [{"name": name, "image": IMAGE, **fields}], **(pod or {})}}


def torch_job(pod=None, spec=None, metadata=None, master=None, **fields):
    fields = {"command": ["torchrun", "train.py"]} | fields
    roles = {
        "Master": {"template": template(pod=pod, **fields | (master or {}))},
        "Worker": {"replicas": 3, "template": template(pod=pod, **fields)},
    }
    spec = {"pytorchReplicaSpecs": roles, **(spec or {})}
    return manifest("kubeflow.org/v1", "PyTorchJob", "bert", spec, **(metadata or {}))


def volcano_job(tasks, **spec):
    tasks = [{"name": name, "replicas": count, "template": template(**fields)} for name, count, fields in tasks]
    return manifest("batch.volcano.sh/v1alpha1", "Job", "bert", {"tasks": tasks, **spec})


@pytest.fixture
def trip(cli, tmp_path):
    return lambda *arguments, **options: Trip(cli, tmp_path, *arguments, **options)


USUAL = torch_job(
    args=["--out", "/ckpt/my run"],
    env=[{"name": "LR", "value": "1e-4"}],
    envFrom=[{"secretRef": {"name": "tracking"}}],
    resources={"limits": {"nvidia.com/gpu": 8, "cpu": "4", "memory": "16Gi"}},
    volumeMounts=[{"name": "out", "mountPath": "/ckpt"}, {"name": "dshm", "mountPath": "/dev/shm"}],
    pod={
        "nodeSelector": {"pool": "h100"},
        "volumes": [
            {"name": "out", "persistentVolumeClaim": {"claimName": "checkpoints"}},
            {"name": "dshm", "emptyDir": {"medium": "Memory"}},
        ],
    },
    spec={"nprocPerNode": "8", "runPolicy": {"cleanPodPolicy": "Running", "activeDeadlineSeconds": 43200}},
)


def test_a_usual_job_gives_a_short_spec(trip):
    assert trip(USUAL).text == (
        "framework: pytorch\n"
        f"image: {IMAGE}\n"
        "command: torchrun train.py --out '/ckpt/my run'\n"
        "nodes: 4\n"
        "gpus: 8\n"
        "cpu: 4\n"
        "memory: 16Gi\n"
        'env: {LR: "1e-4"}\n'
        "secrets: [tracking]\n"
        "mounts: {/ckpt: checkpoints}\n"
        "nodeSelector: {pool: h100}\n"
        "timeout: 12h\n"
    )


@pytest.mark.parametrize(("seconds", "is_kept"), [(3660, False), (3600, True)])
def test_only_a_pods_deadline_that_timeout_does_not_give_is_kept(trip, seconds, is_kept):
    policy = {"runPolicy": {"activeDeadlineSeconds": 3600}}
    imported = trip(torch_job(pod={"activeDeadlineSeconds": seconds}, spec=policy))
    assert ("activeDeadlineSeconds" in imported.text) == is_kept
    assert {pod["spec"]["activeDeadlineSeconds"] for pod in templates(imported.job()).values()} == {seconds}


@pytest.mark.parametrize("backend", ["kubeflow", "volcano"])
def test_what_gen_writes_again_is_not_listed_as_a_difference(cli, tmp_path, backend):
    generated = generating.job(generating.spec(backend=backend, command="torchrun train.py", nodes=2, timeout="1h"))
    (tmp_path / "job.yaml").write_text(json.dumps(generated))
    result = cli("import", "job.yaml")
    assert "env.RUN_NAME" in result.stdout
    assert "(none) ->" not in result.stdout


def test_import_then_backend_trainer_leads_to_trainer_v2(trip, tmp_path):
    imported = trip(USUAL)
    imported.file.write_text(imported.text + "backend: trainer\n")
    (tmp_path / "old/job.yaml").unlink()
    job = imported.job()
    trainer = job["spec"]["trainer"]
    assert (job["kind"], trainer["image"], trainer["numNodes"], trainer["numProcPerNode"]) == ("TrainJob", IMAGE, 4, 8)
    assert trainer["command"] == ["torchrun", "train.py", "--out", "/ckpt/my run"]
    assert variables(trainer)["LR"] == "1e-4"
    assert "'claimName': 'checkpoints'" in repr(rendered(tmp_path, "overlays/bert/default"))
    assert complaints(tmp_path) == []


SHARED_VOLUME = {"name": "data", "persistentVolumeClaim": {"claimName": "data"}}
DATA = [{"name": "data", "mountPath": "/data"}]
ODD = {
    "shell": torch_job(command=["sh", "-c", "echo $HOME && torchrun train.py"]),
    "odd-words": torch_job(command=["run", "", "a|b", "it's", "{{ x }}", "on", "1e3", "two\n lines\n\n", "#", "é"]),
    "dollars": torch_job(command=["echo", "$$", "$(LR)"], env=[{"name": "A", "value": "$$5"}]),
    "escaped-reference": torch_job(command=["echo", "$$(LR)"], env=[{"name": "A", "value": "$$(LR)"}]),
    "entry-point": torch_job(command=[], args=["--epochs", "3"]),
    "variables": torch_job(
        env=[
            {"name": "EMPTY"},
            {"name": "RUN_NAME", "value": "mine"},
            {"name": "odd name", "value": "null"},
            {"name": "NODE", "valueFrom": {"fieldRef": {"fieldPath": "spec.nodeName"}}},
        ],
        envFrom=[{"secretRef": {"name": "a"}}, {"configMapRef": {"name": "b"}, "prefix": "B_"}],
    ),
    "burstable": torch_job(
        resources={"requests": {"cpu": "1"}, "limits": {"cpu": "2", "amd.com/gpu": 1, "rdma/hca": 1}}
    ),
    "own-master": torch_job(
        env=[{"name": "A", "value": "1"}, {"name": "B", "value": "1"}],
        resources={"limits": {"nvidia.com/gpu": 1}},
        master={"image": "other:1", "env": [{"name": "A", "value": "1"}], "resources": {}, "command": ["lead"]},
    ),
    "init-container": torch_job(
        volumeMounts=DATA,
        pod={
            "volumes": [SHARED_VOLUME],
            "initContainers": [{"name": "fetch", "image": "curl:8", "volumeMounts": DATA}],
        },
    ),
    "init-without-mounts": torch_job(
        volumeMounts=DATA, pod={"volumes": [SHARED_VOLUME], "initContainers": [{"name": "wait", "image": "curl:8"}]}
    ),
    "volumes": torch_job(
        volumeMounts=[
            {"name": "shm", "mountPath": "/scratch"},
            {"name": "keys", "mountPath": "/keys", "readOnly": True, "subPath": "a"},
            {"name": "nfs", "mountPath": "/nfs"},
        ],
        pod={
            "volumes": [
                {"name": "shm", "emptyDir": {}},
                {"name": "keys", "secret": {"secretName": "keys"}},
                {"name": "nfs", "nfs": {"path": "/", "server": "nfs.example.com"}},
            ]
        },
    ),
    "pod-fields": torch_job(
        pod={
            "hostIPC": True,
            "serviceAccountName": "${ACCOUNT}",
            "tolerations": [{"key": "gpu", "operator": "Exists"}, {"key": "spot", "value": "true"}],
            "imagePullSecrets": [{"name": "pull"}],
        }
    ),
}


@pytest.mark.parametrize("name", ODD)
def test_the_pods_stay_the_same(trip, name):
    imported = trip(ODD[name])
    assert substance(imported.job()) == substance(ODD[name])
    assert "patches" not in imported.spec


def test_a_second_container_stays(trip):
    old = torch_job()
    for role in templates(old).values():
        role["spec"]["containers"].insert(0, {"name": "board", "image": "board:1"})
    assert [entry["name"] for entry in templates(trip(old).job())["worker"]["spec"]["containers"]] == [
        "pytorch",
        "board",
    ]


def test_what_has_no_key_becomes_a_patch(trip):
    spec = {"nprocPerNode": "4", "runPolicy": {"suspend": True, "schedulingPolicy": {"minAvailable": 2}}}
    old = torch_job(command=["python", "train.py"], spec=spec)
    old["spec"]["pytorchReplicaSpecs"]["Worker"]["restartPolicy"] = "ExitCode"
    new = trip(old).job()["spec"]
    assert (new["nprocPerNode"], new["pytorchReplicaSpecs"]["Worker"]["restartPolicy"]) == ("4", "ExitCode")
    assert new["runPolicy"].items() >= spec["runPolicy"].items()


def test_it_says_what_changes(trip):
    imported = trip(torch_job(spec={"runPolicy": {"ttlSecondsAfterFinished": 60, "backoffLimit": 7}}))
    assert f"new run name: {imported.job()['metadata']['name']}." in imported.report
    for words in ("ttlSecondsAfterFinished is left out", "backoffLimit: 7 -> 8", "cleanPodPolicy: (none) -> Running"):
        assert words in imported.report


def test_a_written_out_host_name_follows_the_run(trip):
    imported = trip(torch_job(command=["torchrun", "--master-addr=bert-master-0", "bert-large-0", "--model=bert"]))
    assert imported.spec["command"] == "torchrun --master-addr=$(RUN_NAME)-master-0 bert-large-0 --model=bert"


def test_an_object_from_a_cluster_loses_what_the_server_wrote(trip):
    applied = {"kubectl.kubernetes.io/last-applied-configuration": "{}", "team": "nlp"}
    old = torch_job(metadata={"uid": "1", "annotations": applied, "finalizers": ["a/b"]}) | {"status": {"a": 1}}
    imported = trip(old)
    assert (imported.spec["annotations"], "patches" in imported.spec) == ({"team": "nlp"}, False)
    assert "metadata.finalizers is left out" in imported.report


def test_the_config_picks_the_environment_and_the_kind_of_queue(trip):
    config = "targets: {kueue: '0.14'}\nenvironments: {dev: {namespace: ml-dev}, prod: {namespace: ml-prod}}"
    metadata = {"namespace": "ml-prod", "labels": {"kueue.x-k8s.io/queue-name": "gpus"}}
    spec = trip(torch_job(metadata=metadata, spec={"runPolicy": {"suspend": True}}), config).spec
    assert spec.items() >= {"environments": ["prod"], "queue": "gpus"}.items()
    assert spec.keys().isdisjoint({"namespace", "labels", "patches"})


def test_what_the_config_changes_is_said_and_not_undone(trip):
    config = "defaults: {priority: low}\nenvironments: {dev: {namespace: ml-dev}, prod: {}}"
    report = trip(torch_job(metadata={"namespace": "nlp"}), config).report
    for words in ("priorityClassName (Master, Worker): (none) -> low", "runs in dev and prod", "wins over nlp"):
        assert words in report


def test_volcanos_tasks_take_the_names_of_their_roles(trip):
    launch = {"command": ["sh", "-c", "mpirun --host $VC_MPIWORKER_HOSTS -hostfile /etc/volcano/mpiworker.host train"]}
    tasks = [("mpiworker", 2, {"command": ["sshd"]}), ("mpimaster", 1, launch)]
    new = trip(volcano_job(tasks, plugins={"mpi": ["--master=mpimaster", "--worker=mpiworker"]})).job()
    assert (counts(new), new["spec"]["plugins"]["mpi"]) == ({"launcher": 1, "worker": 2}, ["--master=launcher"])
    assert "$VC_WORKER_HOSTS -hostfile /etc/volcano/worker.host" in container(new, "launcher")["command"][2]


def test_a_volcano_job_with_the_pytorch_plugin_needs_no_patch(trip):
    run = {"command": ["torchrun", "train.py"]}
    policies = [{"event": "PodEvicted", "action": "RestartJob"}]
    old = volcano_job(
        [("master", 1, run), ("worker", 2, run)], plugins={"pytorch": []}, queue="gpus", policies=policies
    )
    keys = {"framework": "pytorch", "backend": "volcano", "command": "torchrun train.py", "nodes": 3, "queue": "gpus"}
    assert trip(old).spec == keys | {"image": IMAGE}


def test_a_volcano_job_keeps_its_entry_point_and_its_other_tasks(trip):
    tasks = [("master", 1, {"args": ["--fast"]}), ("worker", 2, {}), ("redis", 2, {})]
    new = trip(volcano_job(tasks, plugins={"pytorch": []})).job()
    assert (counts(new), new["spec"]["minAvailable"]) == ({"master": 1, "worker": 2, "redis": 2}, 5)
    assert ("command" in container(new), container(new)["args"], new["spec"]["plugins"]["pytorch"]) == (
        False,
        ["--fast"],
        [],
    )


def test_the_framework_of_a_volcano_job_can_be_named(trip):
    imported = trip(volcano_job([("worker", 2, {"command": ["train"]})]), arguments=["--framework", "tensorflow"])
    assert (imported.spec["framework"], "guess" in imported.report) == ("tensorflow", False)


@pytest.mark.parametrize(
    ("command", "spec"), [(["./launch.sh"], {}), (["mpirun", "pi"], {"mpiImplementation": "Intel"})]
)
def test_a_launcher_that_gen_would_misread_stays_as_it_is(trip, command, spec):
    roles = {"Launcher": {"template": template(command=command)}, "Worker": {"replicas": 2, "template": template()}}
    new = trip(manifest("kubeflow.org/v2beta1", "MPIJob", "pi", {"mpiReplicaSpecs": roles, **spec})).job()
    assert (new["apiVersion"], container(new, "launcher")["command"]) == ("kubeflow.org/v2beta1", command)


def test_a_train_jobs_patches_become_keys(trip):
    pod = {
        "nodeSelector": {"pool": "l4"},
        "volumes": [SHARED_VOLUME],
        "containers": [{"name": "node", "volumeMounts": DATA}],
    }
    spec = {
        "runtimeRef": {"name": "torch-distributed"},
        "trainer": {"image": IMAGE, "numNodes": 2, "command": ["torchrun", "train.py"]},
        "podTemplateOverrides": [{"targetJobs": [{"name": "node"}], "spec": pod}],
    }
    imported = trip(manifest("trainer.kubeflow.org/v1alpha1", "TrainJob", "bert", spec))
    assert imported.spec.items() >= {"nodes": 2, "nodeSelector": {"pool": "l4"}, "mounts": {"/data": "data"}}.items()
    assert "patches" not in imported.spec


def test_a_train_job_keeps_the_patches_that_gen_would_need_a_runtime_for(trip):
    pod = {"initContainers": [{"name": "fetch", "volumeMounts": DATA}], "volumes": [SHARED_VOLUME]}
    patches = [{"targetJobs": [{"name": "node"}], "spec": pod}]
    spec = {"runtimeRef": {"name": "torch-distributed"}, "trainer": {"numNodes": 2}, "podTemplateOverrides": patches}
    new = trip(manifest("trainer.kubeflow.org/v1alpha1", "TrainJob", "bert", spec), "targets: {trainer: '2.1'}").job()
    assert (new["spec"]["runtimeRef"], new["spec"]["podTemplateOverrides"]) == (spec["runtimeRef"], patches)
    assert "image" not in new["spec"]["trainer"]


def test_the_run_policy_of_the_first_operators_is_understood(trip):
    spec = trip(
        torch_job(spec={"cleanPodPolicy": "All", "activeDeadlineSeconds": 90, "ttlSecondsAfterFinished": 5})
    ).spec
    assert (spec["cleanPodPolicy"], spec["timeout"], "patches" in spec) == ("All", 90, False)


def test_a_volcano_job_keeps_a_command_that_a_spec_cannot_say(trip):
    command = ["bash", "-c", 'torchrun --rdzv-endpoint=$(echo "$VC_WORKER_HOSTS" | cut -d, -f1) train.py']
    new = trip(volcano_job([("worker", 2, {"command": command})], plugins={"pytorch": []})).job()
    assert (container(new, "worker")["command"], "pytorch" in new["spec"]["plugins"]) == (command, True)


@pytest.mark.parametrize(("name", "is_named"), [("bert", True), ("another", False)])
def test_a_selector_for_the_old_name_is_named(trip, name, is_named):
    label = "training.kubeflow.org/job-name"
    selectors = [{"matchLabels": {label: name}}, {"matchExpressions": [{"key": "job-name", "values": [name]}]}]
    report = trip(
        torch_job(pod={"topologySpreadConstraints": [{"labelSelector": selector} for selector in selectors]})
    ).report
    assert (f"asks for {label}: bert" in report, "asks for job-name: bert" in report) == (is_named, is_named)


def test_a_launcher_script_gets_no_warning_about_the_variable_that_gen_adds(trip, tmp_path):
    launcher = template(command=["sh", "-c", "cd /src && mpirun -x PATH train"])
    roles = {"Launcher": {"template": launcher}, "Worker": {"replicas": 2, "template": template()}}
    trip(manifest("kubeflow.org/v2beta1", "MPIJob", "pi", {"mpiReplicaSpecs": roles})).job()
    (tmp_path / "old/job.yaml").unlink()
    assert not complaints(tmp_path)
