"""The choices that each backend makes by itself."""

import pytest

from support.generating import IMAGE, container, counts, job, mistakes, objects, spec, templates, variables
from trainlint.gen.labels import without_own_labels

GPU = "nvidia.com/gpu"


def training(text="", **keys):
    return spec(text, **{"command": "torchrun train.py"} | keys)


@pytest.mark.parametrize("backend", ["kubeflow", "volcano"])
@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"nodes": 1}, {"master": 1}),
        ({"nodes": 4}, {"master": 1, "worker": 3}),
        ({"framework": "tensorflow", "nodes": 3}, {"worker": 3}),
        ({"framework": "tensorflow", "nodes": 3, "chief_replicas": 1}, {"chief": 1, "worker": 2}),
        ({"framework": "tensorflow", "workers": 2, "ps_replicas": 2, "chief_replicas": 0}, {"ps": 2, "worker": 2}),
        ({"framework": "mxnet", "nodes": 2}, {"scheduler": 1, "server": 1, "worker": 2}),
        ({"framework": "horovod", "nodes": 2}, {"launcher": 1, "worker": 2}),
    ],
)
def test_nodes_counts_the_pods_that_train_and_only_they_get_gpus(backend, keys, expected):
    built = job(training(backend=backend, gpus=2, **keys))
    assert counts(built) == expected
    for role in expected:
        has_gpus = container(built, role).get("resources", {}).get("limits", {}).get(GPU) == "2"
        assert has_gpus == (role in ("master", "chief", "worker"))


def test_the_keys_of_a_pod():
    text = """
        gpus: 1
        gpuResource: nvidia.com/mig-1g.10gb
        devices: {rdma/hca: 1}
        cpu: 0.5
        sharedMemory: 2Gi
        workingDir: /app
        secrets: [tracking]
        mounts: {/data: {claim: data, subPath: en, readOnly: true}, /scratch: {hostPath: /mnt}}
        nodeSelector: {spot: true}
        tolerations: [gpu]
        priority: high
        serviceAccount: trainer
        pullSecrets: [registry]
        hostNetwork: true
        podLabels: {team: 7}
        initContainers: [{name: fetch, image: git, env: [{name: REF, value: 1.10}]}]
        sidecars: [{name: board}]
    """
    template = templates(job(spec(text)))["master"]
    [main] = template["spec"].pop("containers")
    [run_name], ref = main["env"], {"name": "REF", "value": "1.10"}
    amounts = {"cpu": "500m", "nvidia.com/mig-1g.10gb": "1", "rdma/hca": "1"}
    shm, data, scratch = (volume.pop("name") for volume in template["spec"]["volumes"])
    mounts = [
        {"name": shm, "mountPath": "/dev/shm"},
        {"name": data, "mountPath": "/data", "subPath": "en", "readOnly": True},
        {"name": scratch, "mountPath": "/scratch"},
    ]
    assert main["resources"] == {"requests": amounts, "limits": amounts}
    assert main["envFrom"] == [{"secretRef": {"name": "tracking"}}]
    assert (main["workingDir"], main["volumeMounts"]) == ("/app", mounts)
    assert without_own_labels(template["metadata"]) == {"labels": {"sidecar.istio.io/inject": "false", "team": "7"}}
    assert template["spec"] == {
        "serviceAccountName": "trainer",
        "priorityClassName": "high",
        "hostNetwork": True,
        "dnsPolicy": "ClusterFirstWithHostNet",
        "nodeSelector": {"spot": "true"},
        "tolerations": [{"key": "gpu", "operator": "Exists"}],
        "imagePullSecrets": [{"name": "registry"}],
        "initContainers": [
            {"name": "fetch", "image": "git", "volumeMounts": mounts, "env": [run_name, ref]},
            {"name": "board", "image": IMAGE, "volumeMounts": mounts, "env": [run_name], "restartPolicy": "Always"},
        ],
        "volumes": [
            {"emptyDir": {"medium": "Memory", "sizeLimit": "2Gi"}},
            {"persistentVolumeClaim": {"claimName": "data"}},
            {"hostPath": {"path": "/mnt"}},
        ],
    }


@pytest.mark.parametrize(
    "text",
    [
        "sharedMemory: 0",
        "mounts: {/dev/shm: {hostPath: /dev/shm}}",
        "mounts: {/dev/shm/: {hostPath: /dev/shm}}",
        "container: {volumeMounts: [{name: own, mountPath: /dev/shm/}]}",
    ],
)
def test_shared_memory_is_left_to_a_spec_that_sees_to_it(text):
    assert "shm" not in [mount["name"] for mount in container(job(spec(text))).get("volumeMounts", [])]


def test_a_kept_run_is_not_pruned_and_none_has_a_ttl():
    kept = job(spec(annotations={"argocd.argoproj.io/sync-options": "Validate=false"}))
    assert kept["metadata"]["annotations"] == {
        "argocd.argoproj.io/sync-options": "Validate=false,Prune=false,Delete=false",
        "argocd.argoproj.io/compare-options": "IgnoreExtraneous",
        "kustomize.toolkit.fluxcd.io/prune": "disabled",
    }
    assert "annotations" not in job(spec(onChange="replace"))["metadata"]
    assert "ttlSecondsAfterFinished" not in kept["spec"]["runPolicy"]


class TestKubeflow:
    def test_each_retry_may_restart_every_pod(self):
        policy = job(training(nodes=4, retries=2, timeout="1h"))["spec"]["runPolicy"]
        assert policy == {"cleanPodPolicy": "Running", "backoffLimit": 12, "activeDeadlineSeconds": 3600}

    @pytest.mark.parametrize(
        ("keys", "targets", "seconds"),
        [
            ({}, {}, 3660),
            ({"retries": 0}, {}, 3660),
            ({"framework": "tensorflow", "ps_replicas": 1}, {}, 3660),
            ({"framework": "mpi"}, {}, 3660),
            ({"framework": "mpi"}, {"mpi_operator": "0.8"}, None),  # its launcher is a batch Job, which has a timer
            ({"tune": {"minimize": "loss", "parameters": {"lr": [1]}}}, {}, 3660),
            ({"timeout": 2**31 - 1}, {}, 2**31 - 1),
            ({"timeout": None}, {}, None),
            ({"pod": {"activeDeadlineSeconds": 600}}, {}, 600),
            (
                {"patches": [{"op": "replace", "path": "/spec/runPolicy/activeDeadlineSeconds", "value": 7200}]},
                {},
                7260,
            ),
            ({"patches": [{"op": "remove", "path": "/spec/runPolicy/activeDeadlineSeconds"}]}, {}, None),
        ],
    )
    def test_each_pod_fails_soon_after_the_timeout_which_wakes_the_operator(self, keys, targets, seconds):
        built = job(spec(**{"command": "python train.py", "nodes": 2, "timeout": "1h"} | keys), **targets)
        built = built["spec"]["trialTemplate"]["trialSpec"] if "tune" in keys else built
        assert {template["spec"].get("activeDeadlineSeconds") for template in templates(built).values()} == {seconds}

    def test_without_retries_no_pod_restarts(self):
        roles = job(training(nodes=2, retries=0))["spec"]["pytorchReplicaSpecs"]
        assert [role["restartPolicy"] for role in roles.values()] == ["Never", "Never"]

    def test_an_evaluator_is_left_to_finish(self):
        assert job(spec(framework="tensorflow", evaluator_replicas=1))["spec"]["runPolicy"]["cleanPodPolicy"] == "None"

    @pytest.mark.parametrize(
        ("keys", "expected"),
        [
            ({"gpus": 8}, "8"),
            ({}, "1"),
            ({"gpus": 8, "processesPerNode": 2}, "2"),
            ({"gpus": 8, "command": "python train.py"}, None),
            ({"gpus": 8, "command": "torchrun --nproc-per-node 4 train.py"}, None),
        ],
    )
    def test_processes_follow_the_gpus_where_torchrun_is_seen_to_need_them(self, keys, expected):
        assert job(training(**keys))["spec"].get("nprocPerNode") == expected

    def test_an_elastic_job_has_only_workers_and_its_fewest_are_the_gang(self):
        built = job(training(elastic={"min": 2, "max": 4}), volcano="1.12")
        assert counts(built) == {"worker": 4}
        assert built["spec"]["elasticPolicy"].items() >= {"minReplicas": 2, "maxReplicas": 4}.items()
        assert built["spec"]["runPolicy"]["schedulingPolicy"] == {"minAvailable": 2}

    def test_without_a_master_a_script_meets_at_worker_0(self):
        env = variables(container(job(spec(command="python train.py", nodes=3, roles={"master": 0})), "worker"))
        assert env["RANK"] == {"fieldRef": {"fieldPath": "metadata.labels['training.kubeflow.org/replica-index']"}}
        assert (env["WORLD_SIZE"], env["MASTER_ADDR"], env["MASTER_PORT"]) == (
            "3",
            f"{env['RUN_NAME']}-worker-0",
            "23456",
        )

    def test_byteps_starts_every_role(self):
        built = job(spec(framework="mxnet", byteps=True, command="python train.py"))
        assert [container(built, role)["command"] for role in ("scheduler", "server", "worker")] == [
            ["bpslaunch"],
            ["bpslaunch"],
            ["bpslaunch", "python", "train.py"],
        ]

    @pytest.mark.parametrize(("targets", "version"), [({}, "v1"), ({"mpi_operator": "0.8"}, "v2beta1")])
    def test_the_targets_choose_the_mpijob(self, targets, version):
        built = job(training(framework="mpi", gpus=4), **targets)
        assert (built["apiVersion"], built["spec"]["slotsPerWorker"]) == (f"kubeflow.org/{version}", 4)

    def test_the_targets_choose_the_queue(self):
        volcano, kueue = (job(training(nodes=2, queue="q"), **targets) for targets in ({}, {"kueue": "0.18"}))
        assert volcano["spec"]["runPolicy"]["schedulingPolicy"] == {"minAvailable": 2, "queue": "q"}
        assert without_own_labels(kueue["metadata"]["labels"]) == {"kueue.x-k8s.io/queue-name": "q"}
        assert "labels" not in without_own_labels(volcano)["metadata"]
        assert "schedulingPolicy" not in kueue["spec"]["runPolicy"]


class TestVolcano:
    def test_horovod_is_one_whole_gang_that_ends_with_its_launcher(self):
        built = job(training(framework="horovod", backend="volcano", nodes=8))["spec"]
        launcher, worker = built["tasks"]
        assert (built["minAvailable"], launcher["minAvailable"], worker["minAvailable"]) == (9, 1, 8)
        assert launcher["policies"] == [{"event": "TaskCompleted", "action": "CompleteJob"}]
        assert not {"dependsOn", "policies"} & worker.keys()
        assert "dependsOn" not in launcher

    @pytest.mark.parametrize("framework", ["pytorch", "tensorflow", "mxnet", "mpi"])
    def test_the_webhook_finds_nothing_to_default(self, framework):
        built = job(training(framework=framework, backend="volcano", nodes=2, retries=0))["spec"]
        assert all(built[key] for key in ("queue", "schedulerName", "maxRetry", "minAvailable"))
        assert all(task[key] for task in built["tasks"] for key in ("name", "maxRetry", "minAvailable"))
        assert "svc" in built["plugins"]

    def test_a_timeout_cannot_be_started_anew_by_a_retry(self):
        built = job(training(backend="volcano", nodes=2, timeout="1h"))
        pods = [template["spec"] for template in templates(built).values()]
        assert {(pod["activeDeadlineSeconds"], pod["restartPolicy"]) for pod in pods} == {(3600, "OnFailure")}
        assert [policy["action"] for policy in built["spec"]["policies"]] == ["TerminateJob"]

    def test_on_the_hosts_network_ssh_keeps_off_the_nodes_port(self):
        built = job(training(framework="mpi", backend="volcano", hostNetwork=True))
        assert all(" -p 2222" in container(built, role)["command"][-1] for role in ("launcher", "worker"))


class TestTrainer:
    @pytest.mark.parametrize(
        ("release", "key"), [("2.0", "podSpecOverrides"), ("2.1", "podTemplateOverrides"), ("2.3", "runtimePatches")]
    )
    def test_the_shipped_runtime_is_patched_as_the_release_wants(self, release, key):
        [built] = objects(training(backend="trainer", nodes=3, gpus=8, mounts={"/a": "a"}), trainer=release).values()
        assert built["spec"].keys() == {"runtimeRef", "trainer", key}
        assert built["spec"]["runtimeRef"] == {"name": "torch-distributed"}
        assert built["spec"]["trainer"].items() >= {"numNodes": 3, "numProcPerNode": 8}.items()

    @pytest.mark.parametrize(
        ("text", "release"),
        [
            *((text, "2.3") for text in ("secrets: [a]", "priority: a", "retries: 1", "queue: a", "framework: mpi")),
            ("mounts: {/a: data, /b: data}", "2.3"),
            ("timeout: 1h", "2.1"),
            ("pullSecrets: [a]", "2.0"),
            ("command: null", "2.0"),
        ],
    )
    def test_what_it_cannot_carry_gets_a_runtime_of_the_runs_own_in_an_earlier_wave(self, text, release):
        run = objects(training(text, backend="trainer"), trainer=release)
        runtime = run["TrainingRuntime"]["metadata"]
        assert run["TrainJob"]["spec"]["runtimeRef"] == {"name": runtime["name"], "kind": "TrainingRuntime"}
        assert runtime["name"] == run["TrainJob"]["metadata"]["name"]
        assert runtime["annotations"]["argocd.argoproj.io/sync-wave"] == "-1"

    @pytest.mark.parametrize("nodes", [1, 4])
    def test_an_mpi_launcher_is_no_node_and_gets_no_gpu(self, nodes):
        run = objects(training(backend="trainer", framework="mpi", nodes=nodes, gpus=2))
        runtime, trainer = run["TrainingRuntime"], run["TrainJob"]["spec"]["trainer"]
        assert (trainer["numNodes"], runtime["spec"]["mlPolicy"]["mpi"]["runLauncherAsNode"]) == (nodes, False)
        assert container(runtime, "node")["resources"]["limits"] == {GPU: "2"}
        assert "resources" not in container(runtime, "launcher")
        assert "resourcesPerNode" not in trainer
        assert "RUN_NAME" in variables(container(runtime, "launcher"))

    @pytest.mark.parametrize("role", ["launcher", "node"])
    def test_roots_ssh_key_is_private(self, role):
        runtime = objects(training(backend="trainer", framework="mpi"))["TrainingRuntime"]
        [mount] = (entry for entry in container(runtime, role)["volumeMounts"] if entry["mountPath"] == "/root/.ssh")
        [volume] = (entry for entry in templates(runtime)[role]["spec"]["volumes"] if entry["name"] == mount["name"])
        assert volume["secret"]["secretName"] == runtime["metadata"]["name"] + "-mpi-ssh-auth"
        assert volume["secret"]["defaultMode"] == 0o600
        assert runtime["spec"]["mlPolicy"]["mpi"]["sshAuthMountPath"] != "/root/.ssh"


@pytest.mark.parametrize(
    ("text", "targets", "way_out"),
    [
        ("backend: volcano\nframework: jax", {}, "backend kubeflow, trainer, job or jobset can"),
        ("elastic: [1, 2]\nbackend: trainer", {}, "backend kubeflow has"),
        ("cleanPodPolicy: None\nbackend: volcano", {}, "backend kubeflow can do None"),
        ("roles: {master: {cpu: 1}}\nnodes: 2\nbackend: trainer", {}, "backend kubeflow can do that"),
        ("backend: volcano\nnodes: 2\ncommand: null", {}, "backend kubeflow does not"),
        ("backend: volcano\nframework: mpi\ncommand: null", {}, "backend kubeflow it does not"),
        ("sidecars: [{name: a}]", {"training_operator": "1.7"}, "training-operator 1.8 or newer can stop it"),
        ("queue: a\nbackend: trainer", {"trainer": "2.0"}, "trainer 2.1 or newer can"),
        ("queue: a\nbackend: trainer", {"kueue": "0.13"}, "kueue 0.14 or newer can"),
        ("queue: a\nbackend: volcano", {"kueue": "0.18"}, "use backend kubeflow or trainer"),
        ("queue: a\nframework: mpi", {"kueue": "0.18"}, "name mpi-operator in the targets"),
        ("queue: a", {"kueue": "0.18", "training_operator": "1.6"}, "it can from 1.7"),
    ],
)
def test_what_a_backend_cannot_do_is_rejected_with_a_way_out(text, targets, way_out):
    [mistake] = mistakes(training(text), **targets)
    assert mistake.startswith("1: ")
    assert way_out in mistake


@pytest.mark.parametrize(("release", "field", "variable"), [("1.7", None, "4"), ("1.8", "4", None)])
def test_an_elastic_run_uses_all_its_gpus(release, field, variable):
    found = job(training(gpus=4, elastic=[1, 2]), training_operator=release)
    assert found["spec"].get("nprocPerNode") == field
    assert variables(container(found, "worker")).get("PET_NPROC_PER_NODE") == variable
