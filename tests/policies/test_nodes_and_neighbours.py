"""Tables for rules that read a job's nodes, volumes and training from what stands beside it."""

import pytest

from support.linting import lint, viewed
from support.neighbours import bare, batch, jobset, mounting, pytorch, ray_job, thing
from support.planning import application, manifest
from support.scheduling import template
from support.tables import rule_table
from support.transplants import training
from trainlint.lint import Severity

KUEUE = "kueue.x-k8s.io/v1beta2"
QUEUED = {"labels": {"kueue.x-k8s.io/queue-name": "team"}}
MACHINE = "node.kubernetes.io/instance-type"
GKE = "cloud.google.com/gke-accelerator"
IN_POOL = {"karpenter.sh/nodepool": "gpu"}
LIMIT = 'warning limits["nvidia.com/gpu"]'


def affinity(key, *terms):
    terms = [{"matchExpressions": [{"key": key, "operator": "In", "values": values}]} for values in terms]
    return {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": terms}}}


def flavors(*machines):
    quota = [{"name": "nvidia.com/gpu", "nominalQuota": "64"}]
    names = {f"f{index}": machine for index, machine in enumerate(machines)}
    group = {"coveredResources": ["nvidia.com/gpu"], "flavors": [{"name": name, "resources": quota} for name in names]}
    return [
        *(manifest(KUEUE, "ResourceFlavor", name, {"nodeLabels": {MACHINE: names[name]}}) for name in names),
        manifest(KUEUE, "ClusterQueue", "pool", {"namespaceSelector": {}, "resourceGroups": [group]}),
        manifest(KUEUE, "LocalQueue", "team", {"clusterQueue": "pool"}, namespace="ml"),
    ]


def pool(*machines, **spec):
    needs = [{"key": MACHINE, "operator": "In", "values": list(machines)}] if machines else []
    return thing(
        "NodePool", "gpu", "karpenter.sh/v1", None, spec={"template": {"spec": {"requirements": needs}}, **spec}
    )


def on(gpus=8, script=None, **labels):
    return batch(template(script, gpus=gpus, nodeSelector=labels))


test_pod_exceeds_machine = rule_table(
    "pod-exceeds-machine",
    one_flavor_fits=([batch(template(gpus=8), QUEUED), *flavors("g5.12xlarge", "g5.48xlarge")], ""),
    not_queued=([batch(template(gpus=8)), *flavors("g5.12xlarge")], ""),
    one_term_fits=(batch(template(gpus=8, affinity=affinity(GKE, ["nvidia-tesla-t4"], ["nvidia-l4"]))), ""),
    time_shared=(on(**{GKE: "nvidia-tesla-t4", "cloud.google.com/gke-gpu-sharing-strategy": "mps"}), ""),
    flavor=([batch(template(gpus=8), QUEUED), *flavors("g5.12xlarge")], LIMIT),
    node_pool=([on(**IN_POOL), pool("g4dn.12xlarge", "g5.12xlarge")], LIMIT),
    accelerator=(batch(template(gpus=8, affinity=affinity(GKE, ["nvidia-tesla-t4"]))), LIMIT),
    azure=(on(**{MACHINE: "Standard_NC96ads_A100_v4"}), LIMIT),
    no_gpus_at_all=(on(1, **{MACHINE: "m5.xlarge"}), LIMIT),
)


def in_pool(**annotations):
    pod = template(gpus=8, nodeSelector=IN_POOL, annotations=annotations)
    return pytorch(pod, pod)


def server(gpus):
    return thing("Deployment", "serve", "apps/v1", spec={"template": template(gpus=gpus, nodeSelector=IN_POOL)})


test_limits_of_a_pool = rule_table(
    "node-pool-rejects-pod",
    room=([in_pool(), pool(limits={"nvidia.com/gpu": 16})], ""),
    pods_take_turns=(
        [batch(template(gpus=8, nodeSelector=IN_POOL), parallelism=4), pool(limits={"nvidia.com/gpu": 8})],
        "",
    ),
    negative_limit=([in_pool(), pool(limits={"cpu": -1})], ""),
    half_a_gang=([in_pool(), pool(limits={"nvidia.com/gpu": 8})], LIMIT),
    deployment=([server(8), pool(limits={"nvidia.com/gpu": 4})], LIMIT),
    deployment_without_gpus=([server(0), pool(limits={"nvidia.com/gpu": 4})], ""),
)

UNPROTECTED = 'warning annotations["karpenter.sh/do-not-disrupt"]'
test_node_pool_evicts_training = rule_table(
    "node-pool-evicts-training",
    protected=([in_pool(**{"karpenter.sh/do-not-disrupt": "true"}), pool()], ""),
    only_empty_nodes=([in_pool(), pool(disruption={"consolidationPolicy": "WhenEmpty"})], ""),
    no_budget=([in_pool(), pool(disruption={"budgets": [{"nodes": "0"}]})], ""),
    with_a_pod_budget=([in_pool(), pool(), thing("PodDisruptionBudget", "fit", "policy/v1")], ""),
    works_alone=([on(**IN_POOL), pool()], ""),
    ray_workers=([ray_job(worker=template(gpus=1, nodeSelector=IN_POOL)), pool()], ""),
    fills_the_only_machine=([in_pool(), pool("p5.48xlarge")], ""),
    cheaper_machine=([in_pool(), pool("p5.48xlarge", "p4d.24xlarge")], UNPROTECTED),
    by_default=([in_pool(), pool()], UNPROTECTED),
    ray_head=([ray_job(template(nodeSelector=IN_POOL), template(gpus=1)), pool()], UNPROTECTED),
    old_name=(
        [in_pool(**{"karpenter.sh/do-not-evict": "true"}), pool()],
        'warning annotations["karpenter.sh/do-not-evict"]',
    ),
)


def pinned(master, worker):
    return pytorch(template(gpus=8, nodeName=master), template(gpus=8, nodeName=worker))


EXCLUSIVE = {"annotations": {"alpha.jobset.sigs.k8s.io/exclusive-topology": "kubernetes.io/hostname"}}
test_pods_exceed_one_node = rule_table(
    "pods-exceed-one-node",
    a_node_each=(pinned("a", "b"), ""),
    two_roles=(pinned("a", "a"), "warning spec.nodeName"),
    exclusive=(training("jobset", **EXCLUSIVE), 'warning annotations["alpha.jobset.sigs.k8s.io/exclusive-topology"]'),
)

DOWNLOAD = {"name": "fetch", "image": "tools:1", "command": ["fetch", "--to", "/data/corpus"]}
DATA = [{"name": "data", "mountPath": "/data"}]
test_missing_gpu_request = rule_table(
    "missing-gpu-request",
    has_one=(on(1, "python train.py", **{GKE: "nvidia-l4"}), ""),
    machine_without_gpus=(on(0, "python train.py", **{MACHINE: "m5.xlarge"}), ""),
    prepares_data=(on(0, "python tokenize_corpus.py", **{MACHINE: "g5.xlarge"}), ""),
    on_gpu_nodes=(on(0, "python train.py", **{MACHINE: "g5.xlarge"}), "warning resources.limits"),
    only_for_the_download=(
        batch(
            template("python train.py", initContainers=[DOWNLOAD | {"resources": {"limits": {"nvidia.com/gpu": 1}}}])
        ),
        "warning resources.limits",
    ),
)

SEED = DOWNLOAD | {"command": ["cp", "-r", "/data/.", "/to"], "volumeMounts": [{"name": "data", "mountPath": "/to"}]}
test_mounts_of_init_containers = rule_table(
    "missing-mount",
    shared=(batch(mounting({"emptyDir": {}}, initContainers=[DOWNLOAD | {"volumeMounts": DATA}])), ""),
    seeded_through_another_path=(batch(mounting({"emptyDir": {}}, initContainers=[SEED])), ""),
    not_in_the_step=(
        batch(mounting({"emptyDir": {}}, initContainers=[DOWNLOAD])),
        "warning initContainers[0].volumeMounts",
    ),
    not_in_the_training=(
        batch(
            template(
                "python train.py /data/corpus",
                initContainers=[DOWNLOAD | {"volumeMounts": DATA}],
                volumes=[{"name": "data", "emptyDir": {}}],
            )
        ),
        "warning containers[0].volumeMounts",
    ),
)


def bucket(options="", **pod):
    source = {"csi": {"driver": "gcsfuse.csi.storage.gke.io", "volumeAttributes": {"mountOptions": options}}}
    return batch(mounting(source, "python train.py --output_dir=/data/run", **pod))


USER = {"runAsUser": 1000}
test_owner_of_a_bucket = rule_table(
    "volume-belongs-to-root",
    own_user=(bucket("implicit-dirs,uid=1000", securityContext=USER), ""),
    own_group=(bucket(securityContext=USER | {"fsGroup": 1000}), ""),
    of_root=(bucket("implicit-dirs", securityContext=USER), "warning securityContext.fsGroup"),
)
test_read_only_outputs = rule_table(
    "output-not-writable",
    writable=(bucket("implicit-dirs"), ""),
    by_an_option=(bucket("implicit-dirs,ro"), "warning volumeAttributes.mountOptions"),
    entrypoint=(
        ray_job(mounting({"nfs": {"readOnly": True}}), entrypoint="python fit.py --output_dir=/data/run"),
        "warning nfs.readOnly",
    ),
)


def of_default_class(provisioner):
    default = thing("StorageClass", "main", "storage.k8s.io/v1", None, provisioner=provisioner)
    default["metadata"]["annotations"] = {"storageclass.kubernetes.io/is-default-class": "true"}
    claim = thing("PersistentVolumeClaim", "data", spec={"accessModes": ["ReadWriteMany"]})
    return [default, claim, batch(mounting({"persistentVolumeClaim": {"claimName": "data"}}))]


test_default_class = rule_table(
    "disk-for-many-writers",
    shared=(of_default_class("efs.csi.aws.com"), ""),
    disk=(of_default_class("rook-ceph.rbd.csi.ceph.com"), "warning spec.storageClassName"),
)


def in_code(script, **options):
    code = thing("ConfigMap", "code", data={"fit.py": "pass", "run.sh": script})
    return [code, batch(mounting({"configMap": {"name": "code"}}, ["sh", "/data/run.sh"], **options))]


test_files_of_a_script = rule_table(
    "missing-mounted-file",
    there=(in_code("cd /data; python fit.py --log out.txt"), ""),
    optional=(in_code("if [ -f /data/main.py ]; then python /data/main.py; fi"), ""),
    relative=(in_code("cd /data; python main.py"), 'warning data["run.sh"]'),
    in_a_variable=(in_code("export NCCL_TOPO_FILE=/data/a.xml; python /data/fit.py"), 'warning data["run.sh"]'),
)

HIDING = thing("ConfigMap", "settings", data={"CUDA_VISIBLE_DEVICES": ""})
test_switched_off_from_elsewhere = rule_table(
    "accelerator-switched-off",
    only_the_head=(ray_job(template(env={"CUDA_VISIBLE_DEVICES": ""}), template(gpus=1)), ""),
    entrypoint=(ray_job(worker=template(gpus=1), entrypoint="python fit.py --no-cuda"), "warning spec.entrypoint"),
    runtime_env=(
        ray_job(worker=template(gpus=1), runtimeEnvYAML="env_vars: {JAX_PLATFORMS: cpu}"),
        "warning spec.runtimeEnvYAML",
    ),
    mpirun=(training("mpi", lambda line: f"{line} --no-cuda"), "warning containers[0].command[2]"),
    without_a_command=(
        [HIDING, batch(template(gpus=1, container={"envFrom": [{"configMapRef": {"name": "settings"}}]}))],
        "warning data.CUDA_VISIBLE_DEVICES",
    ),
)


def with_params(params, worker=None, **spec):
    job = ray_job(worker=worker, **spec)
    job["spec"]["rayClusterSpec"]["workerGroupSpecs"][0]["rayStartParams"] = params
    return job


LARGE = {"resources": """'{"large": 1}'"""}
test_custom_resources = rule_table(
    "invalid-ray-start-param",
    custom=(with_params(LARGE), ""),
    built_in=(with_params({"resources": """'{"GPU": 1}'"""}), "error rayStartParams.resources"),
)
SHM = mounting({"emptyDir": {"medium": "Memory", "sizeLimit": "8Gi"}}, path="/dev/shm")
test_object_store = rule_table(
    "ray-resources-differ",
    fits=(with_params({"object-store-memory": "8000000000"}, SHM), ""),
    too_large=(with_params({"object-store-memory": "20000000000"}, SHM), "warning emptyDir.sizeLimit"),
)


def client_of(address):
    cluster = thing("RayCluster", "lab", "ray.io/v1", spec=ray_job()["spec"]["rayClusterSpec"])
    return [cluster, batch(template(env={"RAY_ADDRESS": address}))]


test_name_of_the_head = rule_table(
    "wrong-ray-address",
    right=(client_of("http://lab-head-svc.ml:8265"), ""),
    unrelated=(client_of("http://localhost:8265"), ""),
    through_an_ingress=(client_of("http://lab.corp.example.com:8265"), ""),
    in_full=(client_of("http://lab-head.ml.svc.cluster.local:8265"), "warning env[0].value"),
    without_the_suffix=(client_of("http://lab-head:8265"), "warning env[0].value"),
)


def wrapped(**spec):
    wrapper = training("appwrapper", **QUEUED)[0]
    return {"app.yaml": application(), "jobs/job.yaml": wrapper | {"spec": wrapper["spec"] | spec}}


FLUX = manifest(
    "kustomize.toolkit.fluxcd.io/v1",
    "Kustomization",
    "jobs",
    {"interval": "10m", "path": "./jobs", "prune": True, "sourceRef": {"kind": "GitRepository", "name": "flux-system"}},
)
test_app_wrapper_under_argo_cd = rule_table(
    "suspend-fights-kueue", left_out=(wrapped(), ""), set=(wrapped(suspend=True), "warning spec.suspend")
)
test_app_wrapper_under_flux = rule_table(
    "flux-undoes-admission",
    left_out=(wrapped() | {"app.yaml": FLUX}, ""),
    set=(wrapped(suspend=True) | {"app.yaml": FLUX}, "error spec.suspend"),
)


def rank(index, flags="--nproc_per_node=1", program="torchrun"):
    line = f"exec {program} --nnodes=2 --node_rank={index} --master_addr=rank-0.ranks {flags} train.py"
    pod = bare(template(line, gpus=1, hostname=f"rank-{index}", subdomain="ranks"), labels={"app": "ranks"})
    return pod | {"metadata": pod["metadata"] | {"name": f"rank-{index}"}}


def problems(content):
    return [finding.rule for finding in lint(content) if finding.severity > Severity.INFO]


def test_plain_pods_may_train_together():
    service = thing("Service", "ranks", spec={"clusterIP": "None", "selector": {"app": "ranks"}})
    assert problems([rank(0), rank(1), service]) == []
    assert problems({"first.yaml": rank(0), "second.yaml": rank(1)}) == []
    assert problems([rank(0), rank(1, "--nproc_per_node=4"), service]) == ["processes-exceed-gpus"]


def test_a_pod_gets_the_job_rules_only_if_it_trains():
    on_the_cpu = {"CUDA_VISIBLE_DEVICES": ""}
    assert problems(bare(template(["python", "serve.py"], gpus=1, env=on_the_cpu))) == []
    assert problems(bare(template(["python", "train.py"], gpus=1, env=on_the_cpu))) == ["accelerator-switched-off"]


@pytest.mark.parametrize("line", ["vllm serve m", "mpirun -np 2 -H a,b python train.py"])
def test_a_server_or_a_launcher_of_other_pods_is_no_job(line):
    assert viewed(bare(template(line, gpus=1, env={"NCCL_DEBUG": "INFO"}))).job is None


def test_a_fault_of_a_training_pod_is_reported_once():
    pod = bare(template(["python", "train.py"], gpus=1, restartPolicy="Nevr"), labels={"run": "a b"})
    assert sorted(problems(pod)) == ["invalid-metadata", "invalid-pod-value"]


def test_a_teams_options_for_jobs_leave_a_plain_pod_alone():
    options = {
        "requiredLabels": ["team"],
        "requireQueue": True,
        "requireDeadline": True,
        "maxGpus": 0,
        "maxGpuHours": 1,
    }
    config, pod = {"trainlint.yaml": {"lint": {"policies": options}}}, template(["python", "train.py"], gpus=1)
    assert problems(config | {"a.yaml": bare(pod)}) == []
    assert len(problems(config | {"a.yaml": batch(pod)})) == len(options)


def test_a_script_that_is_its_own_launcher_gets_one_finding():
    assert problems(batch(template("python train.py --nproc_per_node=8", gpus=1))) == ["processes-exceed-gpus"]


def test_a_script_of_a_config_map_may_be_run_from_its_folder():
    pod = mounting({"configMap": {"name": "code", "defaultMode": 0o755}})
    pod["spec"]["containers"][0] |= {"image": "python:3.12", "workingDir": "/data", "args": ["./fit.py"]}
    assert problems([thing("ConfigMap", "code", data={"fit.py": "#!/usr/bin/env python"}), batch(pod)]) == []


def test_jax_asks_for_no_rights_without_a_command():
    assert problems(batch(mounting({"configMap": {"name": "a"}}, env={"jax.distributed.initialize()": "1"}))) == []


CLAIM = {"persistentVolumeClaim": {"claimName": "data"}}


def with_args(*args, source=CLAIM, gpus=1):
    pod = mounting(source, gpus=gpus)
    pod["spec"]["containers"][0]["args"] = list(args)
    return batch(pod)


@pytest.mark.parametrize(
    ("job", "expected"),
    [
        (with_args("--output_dir=/data/run", "--device=cuda"), []),
        (with_args("-c", "python train.py --run=$HOME"), []),
        (with_args("--output_dir=/out"), ["checkpoints-on-pod-disk"]),
        (
            with_args("--output_dir=/data/run", source={"nfs": {"server": "a", "path": "/", "readOnly": True}}),
            ["output-not-writable"],
        ),
        (with_args("--no-cuda"), ["accelerator-switched-off"]),
        (with_args("--device=cuda", gpus=0), ["missing-gpu-request"]),
        (with_args("--run=$(RUN)"), ["unexpanded-variable"]),
        (with_args("--fp16", "--bf16"), ["conflicting-options"]),
        (batch(template(["/app/train.sh", "--device", "cpu"], gpus=1)), ["accelerator-switched-off"]),
    ],
)
def test_the_flags_of_a_program_that_is_not_shown(job, expected):
    assert problems(job) == expected


def on_the_launcher(line):
    job = training("mpi", lambda start: f"{start} {line}")[0]
    pod = job["spec"]["mpiReplicaSpecs"]["Launcher"]["template"]["spec"]
    pod["containers"][0]["volumeMounts"], pod["volumes"] = DATA, [{"name": "data", **CLAIM}]
    return job


test_paths_beside_their_volume = rule_table(
    "missing-mount",
    on_it=(batch(mounting(CLAIM, "python train.py --corpus /data/c4")), ""),
    both=(batch(mounting(CLAIM, "python train.py --corpus /app/data --cache /data")), ""),
    unrelated=(batch(mounting(CLAIM, "python train.py --corpus /opt/c4")), ""),
    code_of_the_image=(batch(mounting(CLAIM, "python /app/data/train.py")), ""),
    installed=(batch(mounting(CLAIM, env={"NLTK_DATA": "/usr/share/nltk/data"})), ""),
    log_of_the_launcher=(on_the_launcher("> /data/log"), ""),
    other_parent=(batch(mounting(CLAIM, "python train.py --corpus /mnt/data/c4")), "warning containers[0].command[2]"),
    in_a_variable=(batch(mounting(CLAIM, env={"CORPUS": "/mnt/data"})), "warning env[0].value"),
    for_the_ranks=(on_the_launcher("--corpus /data/c4"), "warning containers[0].volumeMounts"),
)


SPOT = "kubernetes.azure.com/scalesetpriority"
CONTROL_PLANE = "node-role.kubernetes.io/control-plane"
test_missing_toleration = rule_table(
    "missing-toleration",
    tolerates_all=(batch(template(nodeSelector={CONTROL_PLANE: ""}, tolerations=[{"operator": "Exists"}])), ""),
    k3s=(batch(template(nodeSelector={CONTROL_PLANE: "true"})), ""),
    tolerated=(batch(template(nodeSelector={SPOT: "spot"}, tolerations=[{"key": SPOT, "operator": "Exists"}])), ""),
    either=(batch(template(affinity=affinity(SPOT, ["spot", "regular"]))), ""),
    selected=(batch(template(affinity=affinity(SPOT, ["spot"]))), "warning spec.tolerations"),
    control_plane=(batch(template(nodeSelector={CONTROL_PLANE: ""})), "warning spec.tolerations"),
)


def on_spot(pods=2, retries=0, **policy):
    job = batch(template("python train.py", gpus=1, nodeSelector={"cloud.google.com/gke-spot": "true"}))
    job["spec"] |= {"parallelism": pods, "completions": pods, "backoffLimit": retries, **policy}
    return job


IGNORES = {"rules": [{"action": "Ignore", "onPodConditions": [{"type": "DisruptionTarget"}]}]}
test_spot_without_retries = rule_table(
    "spot-without-retries",
    retried=(on_spot(retries=3), ""),
    evictions_ignored=(on_spot(podFailurePolicy=IGNORES), ""),
    one_pod=(on_spot(pods=1), ""),
    no_retry=(on_spot(), 'warning nodeSelector["cloud.google.com/gke-spot"]'),
)

NETWORKS = "k8s.v1.cni.cncf.io/networks"


def attached(networks, devices=0, device="nvidia.com/hostdev", namespace="ml"):
    network = thing("NetworkAttachmentDefinition", "storage-net", "k8s.cni.cncf.io/v1", namespace)
    network["metadata"]["annotations"] = {"k8s.v1.cni.cncf.io/resourceName": device}
    limits = {"nvidia.com/gpu": 1} | ({device: devices} if devices else {})
    return [network, batch(template(annotations={NETWORKS: networks}, container={"resources": {"limits": limits}}))]


test_unusable_network_attachment = rule_table(
    "unusable-network-attachment",
    asked=(attached("storage-net@net1, storage-net@net2", 2), ""),
    with_its_namespace=(attached('[{"name": "storage-net", "namespace": "net"}]', 1, namespace="net"), ""),
    injected=(attached("storage-net", device="openshift.io/nic"), ""),
    of_the_cluster=(attached("other"), ""),
    no_device=(attached("storage-net"), 'warning limits["nvidia.com/hostdev"]'),
    too_few=(attached("storage-net,storage-net", 1), 'warning limits["nvidia.com/hostdev"]'),
    other_namespace=(attached("storage-net", 1, namespace="net"), f'warning annotations["{NETWORKS}"]'),
    typo=(attached("storge-net", 1), f'warning annotations["{NETWORKS}"]'),
)

ACCOUNT = thing("ServiceAccount", "reader")
ACCOUNT["metadata"]["annotations"] = {"eks.amazonaws.com/role-arn": "arn:aws:iam::1:role/ml"}
READS = "python train.py --data s3://corpus"


def with_ranks_as(account):
    job = training("mpi", lambda start: f"{start} --data s3://corpus")[0]
    job["spec"]["mpiReplicaSpecs"]["Worker"]["template"]["spec"]["serviceAccountName"] = account
    return job | {"metadata": job["metadata"] | {"namespace": "ml"}}


test_missing_cloud_identity = rule_table(
    "missing-cloud-identity",
    used=([ACCOUNT, batch(template(READS, serviceAccountName="reader"))], ""),
    no_bucket=([ACCOUNT, batch(template("python train.py"))], ""),
    own_keys=([ACCOUNT, batch(template(READS, env={"AWS_ACCESS_KEY_ID": "a"}))], ""),
    for_another_job=([ACCOUNT, batch(template(READS)), jobset(template(serviceAccountName="reader"))], ""),
    passed_on_by_the_launcher=([ACCOUNT, with_ranks_as("reader")], ""),
    unused=([ACCOUNT, batch(template(READS))], "warning spec.serviceAccountName"),
    only_on_the_head=(
        [ACCOUNT, ray_job(template(serviceAccountName="reader"), entrypoint=READS)],
        "warning spec.serviceAccountName",
    ),
)


def with_default_memory(amount, **limits):
    bounds = thing("LimitRange", "all", spec={"limits": [{"type": "Container", "default": {"memory": amount}}]})
    return [bounds, batch(template(container={"resources": {"limits": {"nvidia.com/gpu": 1, **limits}}}))]


test_default_memory = rule_table(
    "limit-range-rejects-pod",
    own_limit=(with_default_memory("512Mi", memory="16Gi"), ""),
    enough=(with_default_memory("16Gi"), ""),
    too_little=(with_default_memory("512Mi"), "warning limits.memory"),
)


test_entrypoint_resources = rule_table(
    "ray-entrypoint-fits-no-node",
    offered=(with_params(LARGE, entrypointResources='{"large": 1}'), ""),
    detected=(ray_job(entrypointResources='{"TPU": 4, "accelerator_type:A100": 1}'), ""),
    not_offered=(with_params(LARGE, entrypointResources='{"huge": 1}'), "warning spec.entrypointResources"),
)


def caching(*args, mount="/tmp", source=None, pods=1, env=None, **context):
    pod = mounting(source or {"emptyDir": {}}, ["python", "train.py", *args], path=mount, gpus=1, env=env)
    pod["spec"]["containers"][0]["securityContext"] = context
    job = batch(pod)
    job["spec"] |= {"parallelism": pods, "completions": pods}
    return job


HUB_MODEL, NFS = "--model_id=Qwen/Qwen3-8B", {"nfs": {"server": "a", "path": "/"}}
OFFLINE = {"HF_HOME": "/tmp/hub", "HF_HUB_OFFLINE": "1"}
test_unusable_cache = rule_table(
    "unusable-cache",
    writable_root=(caching(HUB_MODEL, runAsUser=1000), ""),
    moved=(caching(HUB_MODEL, env={"HF_HOME": "/tmp/hub"}, readOnlyRootFilesystem=True), ""),
    home_on_a_volume=(caching(HUB_MODEL, mount="/home/ml", runAsUser=1000740000), ""),
    local_model=(caching("--model_id=models/qwen", readOnlyRootFilesystem=True), ""),
    triton_switched_off=(caching("--use_liger=false", runAsUser=1000740000), ""),
    offline_with_a_filled_volume=(caching(source=NFS, env=OFFLINE), ""),
    offline_with_a_model_in_the_image=(caching("--model_name_or_path=/opt/bert", env=OFFLINE), ""),
    one_pod_on_nfs=(caching(source=NFS, env={"TRITON_CACHE_DIR": "/tmp/triton"}), ""),
    read_only=(caching(HUB_MODEL, readOnlyRootFilesystem=True), "warning securityContext.readOnlyRootFilesystem"),
    unknown_user=(caching("--use_liger", runAsUser=1000740000), "warning securityContext.runAsUser"),
    empty_and_offline=(caching(env=OFFLINE), "warning volumeMounts[0].mountPath"),
    shared=(caching(source=NFS, pods=2, env={"TRITON_CACHE_DIR": "/tmp/triton"}), "warning env[0].value"),
)
