"""A table for each rule on adapters, variables, claims and TPUs. The legal cases come first."""

import json

import pytest

from support import scheduling
from support.kubeflow import container, job, role
from support.linting import fixed, lint, viewed
from support.tables import rule_table
from support.trainjobs import jobset, replicated, resource, torch, trainjob

GPU, EFA, IB, TPU = "nvidia.com/gpu", "vpc.amazonaws.com/efa", "rdma/ib", "google.com/tpu"
LIMITS, VALUE = "warning resources.limits", "warning env[0].value"
USES_CLAIM = {"claims": [{"name": "gpu"}]}


def trains(env=None, devices=None, command=None, **fields):
    return container(command, env=env, resources={"limits": {GPU: 1, **(devices or {})}}, **fields)


def workers(*containers, pods=2, **pod):
    return job("PyTorchJob", {"Worker": role(pods, *containers, **pod)})


def with_env(pod=None, **env):
    return workers(trains(env), **(pod or {}))


def annotated(content, annotations):
    content["spec"]["pytorchReplicaSpecs"]["Worker"]["template"]["metadata"] = {"annotations": annotations}
    return content


def mpi(flags, devices=None):
    launcher = role(1, container(["mpirun", *flags, "train"]))
    return job("MPIJobV2", {"Launcher": launcher, "Worker": role(2, trains(devices=devices))})


def host_path(path):
    return {"volumes": [{"name": "host", "hostPath": {"path": path}}]}


ON_EFA = {"FI_PROVIDER": "efa"}

test_missing_fabric_device = rule_table(
    "missing-fabric-device",
    has_efa=(workers(trains(ON_EFA, {EFA: 4})), ""),
    one_pod=(workers(trains(ON_EFA), pods=1), ""),
    names_no_adapter=(with_env(NCCL_IB_HCA="eth0"), ""),
    efa_off_on_purpose=(workers(trains(ON_EFA, {EFA: 0})), ""),
    privileged=(workers(trains(ON_EFA, securityContext={"privileged": True})), ""),
    host_devices=(with_env(host_path("/dev/infiniband"), NCCL_IB_HCA="mlx5"), ""),
    host_network=(with_env({"hostNetwork": True}, NCCL_IB_HCA="mlx5"), ""),
    device_of_any_name=(workers(trains({"NCCL_IB_HCA": "mlx5"}, {"example.com/fast": 1})), ""),
    second_network=(annotated(with_env(NCCL_IB_HCA="mlx5"), {"k8s.v1.cni.cncf.io/networks": "roce"}), ""),
    other_provider=(with_env(FI_PROVIDER="tcp", FI_EFA_USE_DEVICE_RDMA="1"), ""),
    infiniband_off=(with_env(NCCL_IB_HCA="mlx5", NCCL_IB_DISABLE="1"), ""),
    only_the_default=(with_env(NCCL_IB_DISABLE="0"), ""),
    launcher_needs_none=(mpi(["-x", "FI_PROVIDER=efa"], {EFA: 1}), ""),
    provider=(with_env(**ON_EFA), LIMITS),
    count_is_a_placeholder=(workers(trains(ON_EFA), pods="$NODES"), LIMITS),
    gdrcopy_is_no_adapter=(with_env(host_path("/dev/gdrdrv"), **ON_EFA), LIMITS),
    host_shm_is_no_device=(with_env(host_path("/dev/shm"), **ON_EFA), LIMITS),
    exported=(workers(trains(command="export FI_PROVIDER=efa; torchrun train.py")), LIMITS),
    passed_by_mpirun=(mpi(["-x", "FI_PROVIDER=efa"]), LIMITS),
    adapter_named=(with_env(NCCL_IB_HCA="mlx5"), LIMITS),
    master_left_out=(job("PyTorchJob", {"Master": role(1, trains()), "Worker": role(3, trains({}, {IB: 1}))}), LIMITS),
)

test_fabric_switched_off = rule_table(
    "fabric-switched-off",
    no_adapter=(with_env(NCCL_IB_DISABLE="1"), ""),
    efa_is_not_infiniband=(workers(trains({"NCCL_IB_DISABLE": "1"}, {EFA: 1})), ""),
    one_pod=(workers(trains({"NCCL_IB_DISABLE": "1"}, {IB: 1}), pods=1), ""),
    switched_on_again=(workers(trains({"NCCL_IB_DISABLE": "1"}, {IB: 1}, "NCCL_IB_DISABLE=0 torchrun a.py")), ""),
    infiniband=(workers(trains({"NCCL_IB_DISABLE": "1"}, {IB: 1})), VALUE),
    tcp_provider=(workers(trains({"FI_PROVIDER": "tcp"}, {EFA: 1})), VALUE),
    sockets=(workers(trains({"NCCL_NET": "Socket"}, {"nvidia.com/roce_gdr": 1})), VALUE),
)


def locking(devices, pod=None, **context):
    context["capabilities"] = {"add": ["IPC_LOCK"]}
    return workers(trains({}, devices, securityContext=context), securityContext=pod or {})


test_memory_not_lockable = rule_table(
    "memory-not-lockable",
    user_of_the_image=(locking({IB: 1}), ""),
    container_overrides_pod=(locking({IB: 1}, {"runAsUser": 1000}, runAsUser=0), ""),
    no_adapter=(locking({}, runAsUser=1000), ""),
    other_user=(locking({IB: 1}, runAsUser=1000), "warning securityContext.runAsUser"),
    non_root_pod=(locking({IB: 1}, {"runAsNonRoot": True}), "warning securityContext.runAsNonRoot"),
    efa=(locking({EFA: 1}, runAsUser=1000), "info securityContext.runAsUser"),
    no_capability=(workers(trains({}, {IB: 1})), "info capabilities.add"),
    only_on_the_launcher=(
        job(
            "MPIJobV2",
            {
                "Launcher": role(1, container(securityContext={"capabilities": {"add": ["IPC_LOCK"]}})),
                "Worker": role(2, trains({}, {IB: 1})),
            },
        ),
        "warning capabilities.add",
    ),
)

test_unusable_interface = rule_table(
    "unusable-interface",
    nodes_have_others=(with_env({"hostNetwork": True}, NCCL_SOCKET_IFNAME="^eth0"), ""),
    own=(with_env(NCCL_SOCKET_IFNAME="eth"), ""),
    one_of_several=(with_env(NCCL_SOCKET_IFNAME="ens5,eth0"), ""),
    exclusion=(with_env(NCCL_SOCKET_IFNAME="^lo,docker"), ""),
    host_network=(with_env({"hostNetwork": True}, NCCL_SOCKET_IFNAME="bond0"), ""),
    second_network=(annotated(with_env(NCCL_SOCKET_IFNAME="eth1"), {"networking.gke.io/interfaces": "[]"}), ""),
    loopback_in_one_pod=(workers(trains({"NCCL_SOCKET_IFNAME": "lo"}), pods=1), ""),
    of_the_node=(with_env(NCCL_SOCKET_IFNAME="ens5"), VALUE),
    gloo_needs_all=(with_env(GLOO_SOCKET_IFNAME="eth0,ib0"), VALUE),
    all_excluded=(with_env(NCCL_SOCKET_IFNAME="^lo,eth0"), VALUE),
    loopback=(
        job("PyTorchJob", {"Master": role(1, trains({"NCCL_SOCKET_IFNAME": "lo"})), "Worker": role(1, trains())}),
        VALUE,
    ),
    only_loopback_is_left=(
        job("PyTorchJob", {"Master": role(1, trains({"NCCL_SOCKET_IFNAME": "^eth0"})), "Worker": role(1, trains())}),
        VALUE,
    ),
)

test_invalid_fabric_variable = rule_table(
    "invalid-fabric-variable",
    also_usual=(with_env(NCCL_NET="OFI", NCCL_SOCKET_FAMILY="AF_INET6", NCCL_IB_HCA="ibp", MASTER_PORT="65535"), ""),
    usual=(with_env(NCCL_DEBUG="info", NCCL_IB_HCA="^=mlx5_0:1,mlx5_1", NCCL_ALGO="ring,tree;allreduce:^tree"), ""),
    false_is_0_anyway=(with_env(NCCL_IB_DISABLE="false"), ""),
    unknown_value=(with_env(NCCL_DEBUG="$(LEVEL)", NCCL_SOCKET_IFNAME=""), ""),
    quotes_of_the_shell=(workers(trains(command='export NCCL_DEBUG="INFO"; train')), ""),
    true=(with_env(NCCL_IB_DISABLE="true"), VALUE),
    unit=(with_env(NCCL_BUFFSIZE="8M"), VALUE),
    level=(with_env(NCCL_DEBUG="DEBUG"), VALUE),
    lower_case_distance=(with_env(NCCL_P2P_LEVEL="nvl"), VALUE),
    spaces=(with_env(NCCL_ALGO="Ring, Tree"), VALUE),
    second_caret=(with_env(NCCL_SOCKET_IFNAME="^lo,^docker"), VALUE),
    glob=(with_env(NCCL_IB_HCA="mlx5_*"), VALUE),
    address=(with_env(NCCL_SOCKET_IFNAME="10.0.0.1"), VALUE),
    gloo_exclusion=(with_env(GLOO_SOCKET_IFNAME="^lo,docker"), VALUE),
    literal_quotes=(with_env(NCCL_SOCKET_IFNAME='"eth0"'), VALUE),
    interface_for_adapter=(with_env(NCCL_IB_HCA="ib0,ib1"), VALUE),
    adapter_port_zero=(with_env(NCCL_IB_HCA="mlx5_0:0"), VALUE),
    family=(with_env(NCCL_SOCKET_FAMILY="ipv4"), VALUE),
    network=(with_env(NCCL_NET="EFA"), VALUE),
    port=(with_env(MASTER_PORT="80000"), VALUE),
)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("NCCL_BUFFSIZE=8M", "NCCL_BUFFSIZE=8388608"),
        ("NCCL_SOCKET_IFNAME=^lo,^docker", "NCCL_SOCKET_IFNAME=^lo,docker"),
    ],
)
def test_a_value_is_fixed_inside_its_script(written, meant):
    (text,) = fixed(workers(container(f"export {written}; train"), pods=1)).values()
    assert f"export {meant}; train" in text


test_unknown_fabric_variable = rule_table(
    "unknown-fabric-variable",
    of_plugins_and_images=(with_env(NCCL_VERSION="2", NCCL_FASTRAK_IFNAME="eth1", NCCL_IB_TC="41"), ""),
    other_vendors=(with_env(RCCL_DEBUG="INFO", HCCL_SOCKET_IFNAME="eth0"), ""),
    read_by_the_script=(workers(trains({"NCCL_IFNAME": "eth0"}, command="NCCL_SOCKET_IFNAME=$NCCL_IFNAME train")), ""),
    letter=(with_env(NCCL_SOCKET_IFNAMES="eth0"), "warning env[0].name"),
    prefix=(with_env(NCLL_DEBUG="INFO"), "warning env[0].name"),
    order=(with_env(NCCL_DISABLE_P2P="1"), "warning env[0].name"),
    misremembered=(with_env(NCCL_SOCKET_NAME="eth0"), "warning env[0].name"),
)


def template(count=2, device_class="gpu.nvidia.com", kind="ResourceClaimTemplate", **terms):
    devices = {
        "devices": {
            "requests": [{"name": "gpu", "exactly": {"deviceClassName": device_class, "count": count, **terms}}]
        }
    }
    return resource(kind, "cards", {"spec": devices} if kind.endswith("Template") else devices, "resource.k8s.io/v1")


def claiming(*containers, key="resourceClaimTemplateName", name="cards", pods=2):
    containers = containers or [container(resources=USES_CLAIM)]
    claims = [{"name": "gpu", key: name}]
    return job("PyTorchJob", {"Master": 1, "Worker": role(pods, *containers, resourceClaims=claims)})


@pytest.mark.parametrize(
    ("content", "gpus"),
    [
        pytest.param([claiming(), template()], 4, id="template"),
        pytest.param(
            [claiming(*(container(name=name, resources=USES_CLAIM) for name in "ab")), template()], 4, id="shared"
        ),
        pytest.param([claiming(), template(device_class="mrdma.google.com")], 0, id="adapters"),
        pytest.param([claiming(), template(allocationMode="All")], None, id="all-of-a-node"),
        pytest.param([claiming(), template(device_class="large.example.com")], None, id="unknown-class"),
        pytest.param([claiming()], None, id="not-in-the-project"),
        pytest.param([claiming(), template(device_class="a100.kubernetes.example.com")], None, id="net-in-a-word"),
        pytest.param([claiming(container(resources={"limits": {GPU: 4}, **USES_CLAIM}))], 8, id="beside-a-limit"),
        pytest.param([workers(container(resources={"limits": {"habana.ai/gaudi": 8}}))], 16, id="gaudi"),
        pytest.param([workers(container(resources={"limits": {"aws.amazon.com/neuron": 16}}))], 0, id="neuron"),
    ],
)
def test_gpus_of_a_job(content, gpus):
    assert viewed(content).gpus == gpus


test_unused_device_claim = rule_table(
    "unused-device-claim",
    used=([claiming(), template()], ""),
    network_of_the_pod=([claiming(container()), template(device_class="dra.net")], ""),
    unknown=(claiming(container()), ""),
    gpus=([claiming(container()), template()], "warning resources.claims"),
    channel=(claiming(trains(), name="imex-channel"), "warning resources.claims"),
)

test_pods_share_gpu_claim = rule_table(
    "pods-share-gpu-claim",
    from_a_template=([claiming(), template()], ""),
    one_pod=([claiming(key="resourceClaimName", pods=1), template(kind="ResourceClaim")], ""),
    shared=(
        [claiming(key="resourceClaimName"), template(kind="ResourceClaim")],
        "warning resourceClaims[0].resourceClaimName",
    ),
)


def in_namespace(content):
    return content | {"metadata": content["metadata"] | {"namespace": "ml"}}


def device_quota(most):
    hard = {"gpu.nvidia.com.deviceclass.resource.k8s.io/devices": most}
    return [
        in_namespace(content)
        for content in (claiming(), template(), resource("ResourceQuota", "team", {"hard": hard}, "v1"))
    ]


test_claims_count_in_a_resource_quota = rule_table(
    "job-exceeds-resource-quota", fits=(device_quota(4), ""), too_many=(device_quota(3), "warning Worker.replicas")
)


def volcano_quota(most, key="deviceclass/gpu.nvidia.com"):
    claims = [{"name": "gpu", "resourceClaimTemplateName": "cards"}]
    pod = scheduling.template(container={"resources": USES_CLAIM}, resourceClaims=claims)
    queue = scheduling.volcano_queue(capability={key: most})
    return [scheduling.volcano_job(scheduling.task(pod=pod)), template(), queue]


test_claims_count_in_a_volcano_queue = rule_table(
    "gang-exceeds-queue",
    fits=(volcano_quota(4), ""),
    other_class=(volcano_quota(3, "deviceclass/mig.nvidia.com"), ""),
    limit_of_the_device_plugin=(volcano_quota(3, GPU), "", {"volcano": "1.7"}),
    not_read_yet=(volcano_quota(3), "", {"volcano": "1.14"}),
    too_many=(volcano_quota(3), 'warning capability["deviceclass/gpu.nvidia.com"]'),
)


def overriding(runtime_resources, nodes=2, **limits):
    pod = {"resourceClaims": [{"name": "gpu", "resourceClaimTemplateName": "cards"}]}
    node = replicated(container={"resources": runtime_resources}, pod=pod)
    return [torch(node), trainjob(numNodes=nodes, resourcesPerNode={"limits": {GPU: 1, **limits}})]


V2, V3 = {"trainer": "2.2"}, {"trainer": "2.3"}
test_runtime_resources_dropped = rule_table(
    "runtime-resources-dropped",
    restated=(overriding({"limits": {EFA: 4}}, **{EFA: 4}), "", V2),
    dropped_on_purpose=(overriding({"limits": {EFA: 4}}, **{EFA: 0}), "", V2),
    one_node=(overriding({"limits": {EFA: 4}}, nodes=1), "", V2),
    merged=(overriding({"limits": {EFA: 4}}), "", V3),
    adapter=(overriding({"limits": {EFA: 4}}), "warning resourcesPerNode.limits", V2),
    huge_pages=(
        overriding({"limits": {"hugepages-2Mi": "1Gi", "cpu": 1}}, cpu=1),
        "warning resourcesPerNode.limits",
        V2,
    ),
    memory=(overriding({"requests": {"memory": "8Gi"}}), "warning trainer.resourcesPerNode", V2),
    claims=(overriding(USES_CLAIM), "warning trainer.resourcesPerNode", V2),
    claims_are_not_merged=(overriding(USES_CLAIM), "warning trainer.resourcesPerNode", V3),
)


def patched(patch):
    kustomization = {"resources": ["job.yaml"], "patches": [{"target": {"name": "bert"}, "patch": json.dumps(patch)}]}
    return {"kustomization.yaml": json.dumps(kustomization), "job.yaml": json.dumps(workers(trains({}, {EFA: 4})))}


def operation(op, path, **value):
    return patched([{"op": op, "path": f"/spec/pytorchReplicaSpecs/Worker/template/spec/containers/0/{path}", **value}])


test_patch_drops_device = rule_table(
    "patch-drops-device",
    one_key=(operation("replace", "resources/limits/nvidia.com~1gpu", value=1), ""),
    removed_by_name=(operation("remove", "resources/limits/vpc.amazonaws.com~1efa"), ""),
    no_gpus_left=(operation("replace", "resources", value={"limits": {"cpu": 1}}), ""),
    other_adapter=(operation("replace", "resources/limits", value={GPU: 1, IB: 1}), ""),
    limits=(operation("replace", "resources/limits", value={GPU: 1}), LIMITS),
    resources=(operation("add", "resources", value={"limits": {GPU: 1}}), LIMITS),
)

test_a_restated_container_loses_its_adapter = rule_table(
    "patch-replaces-list",
    kept=(patched(workers(trains({}, {EFA: 1}))), ""),
    lost=(patched(workers(trains())), "warning spec.containers"),
)


def tpu_pod(topology, tpu_type="tpu-v6e-slice"):
    labels = {"cloud.google.com/gke-tpu-accelerator": tpu_type, "cloud.google.com/gke-tpu-topology": topology}
    return {"nodeSelector": labels, "restartPolicy": "Never"}


def on_slice(topology, pods, chips=4, slices=1, env=None, **selector):
    main = container(env=env, resources={"limits": {TPU: chips}})
    size = {"parallelism": pods, "completions": pods}
    return jobset(replicated("slice", None, main, tpu_pod(topology, **selector), size, replicas=slices))


test_impossible_tpu_request = rule_table(
    "impossible-tpu-request",
    whole_host=(on_slice("2x4", 1, chips=8), ""),
    part_of_one_host=(on_slice("2x2", 1, chips=1), ""),
    newer_type=(on_slice("3x3", 1, tpu_type="tpu9"), ""),
    chips_of_the_slice=(on_slice("4x4", 4, chips=16), 'warning limits["google.com/tpu"]'),
    part_of_each_host=(on_slice("4x4", 4, chips=1), 'warning limits["google.com/tpu"]'),
    dimensions=(on_slice("2x2x2", 2), 'warning nodeSelector["cloud.google.com/gke-tpu-topology"]'),
)

test_pods_differ_from_tpu_hosts = rule_table(
    "pods-differ-from-tpu-hosts",
    full=(on_slice("4x8", 8), ""),
    several_slices=(on_slice("4x4", 4, slices=3), ""),
    single_hosts=(on_slice("2x2", 3), ""),
    own_layout=(on_slice("4x4", 1, env={"TPU_HOST_BOUNDS": "1,1,1"}), ""),
    too_few=(on_slice("4x8", 4), "warning spec.parallelism"),
    too_many=(on_slice("2x2x2", 3, tpu_type="tpu-v5p-slice"), "warning spec.parallelism"),
)


def tpu_job(mode, topology="4x4", env=None, **pod):
    main = container(name="main", env=env, resources={"limits": {TPU: 4}})
    pods = {"spec": {"containers": [main], **tpu_pod(topology), **pod}}
    return resource(
        "Job", "fold", {"completionMode": mode, "parallelism": 4, "completions": 4, "template": pods}, "batch/v1"
    )


test_tpu_hosts_without_names = rule_table(
    "tpu-hosts-without-names",
    named=(tpu_job("Indexed", subdomain="slice"), ""),
    single_hosts=(tpu_job("NonIndexed", "2x2"), ""),
    own_list=(tpu_job("Indexed", env={"TPU_WORKER_HOSTNAMES": "a,b,c,d"}), ""),
    not_indexed=(tpu_job("NonIndexed", subdomain="slice"), "warning spec.completionMode"),
    no_subdomain=(tpu_job("Indexed"), "warning spec.subdomain"),
)


def on_machines(devices, *types):
    match = {"key": "node.kubernetes.io/instance-type", "operator": "In", "values": list(types)}
    required = {
        "requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [{"matchExpressions": [match]}]}
    }
    return workers(trains({}, devices), affinity={"nodeAffinity": required})


test_pod_exceeds_machine = rule_table(
    "pod-exceeds-machine",
    fits=(on_machines({GPU: 8, EFA: 32}, "ml.p5.48xlarge"), ""),
    one_type_fits=(on_machines({GPU: 8}, "g5.12xlarge", "g5.48xlarge"), ""),
    unknown_type=(on_machines({GPU: 8}, "g5.12xlarge", "x9.large"), ""),
    most_cores=(on_machines({"cpu": 46, "memory": "180Gi"}, "g5.12xlarge"), ""),
    all_cores=(on_machines({"cpu": 48}, "g5.12xlarge"), "warning limits.cpu"),
    all_memory=(on_machines({"memory": "32Gi"}, "g6e.xlarge"), "warning limits.memory"),
    adapters=(on_machines({EFA: 32}, "p5en.48xlarge"), 'warning limits["vpc.amazonaws.com/efa"]'),
    gpus=(on_machines({GPU: 8}, "a2-highgpu-4g"), 'warning limits["nvidia.com/gpu"]'),
)


def filling(instance_type, devices, env=None):
    pods = role(2, trains(env, devices), nodeSelector={"node.kubernetes.io/instance-type": instance_type})
    return job("PyTorchJob", {"Master": 1, "Worker": pods})


test_machine_efa_unused = rule_table(
    "machine-efa-unused",
    used=(filling("p5.48xlarge", {GPU: 8, EFA: 32}), ""),
    part_of_a_machine=(filling("p5.48xlarge", {GPU: 2}), ""),
    small_machine=(filling("g5.12xlarge", {GPU: 4}), ""),
    tcp_on_purpose=(filling("p5.48xlarge", {GPU: 8}, {"NCCL_NET": "Socket"}), ""),
    first_card_without_efa=(filling("p4d.24xlarge", {GPU: 8, EFA: 3}), ""),
    half_of_the_adapters=(filling("p4d.24xlarge", {GPU: 8, EFA: 2}), f'warning limits["{EFA}"]'),
    whole_machines=(filling("p5.48xlarge", {GPU: 8}), LIMITS),
)

ND = "Standard_ND96isr_H100_v5"
test_machines_with_rdma = rule_table(
    "missing-fabric-device",
    used=(filling(ND, {GPU: 8, IB: 1}), ""),
    part_of_a_machine=(filling(ND, {GPU: 2}), ""),
    no_infiniband=(filling("Standard_NC96ads_A100_v4", {GPU: 4}), ""),
    tcp_on_purpose=(filling(ND, {GPU: 8}, {"NCCL_IB_DISABLE": "1"}), ""),
    infiniband=(filling(ND, {GPU: 8}), LIMITS),
    roce=(filling("a3-ultragpu-8g", {GPU: 8}), LIMITS),
)


def on_efa(image="pytorch/pytorch:2.7.1-cuda12.8-cudnn9-runtime", script="torchrun train.py", env=None):
    return workers(trains(env, {EFA: 1}, script) | {"image": image})


def over_nvlink(device_class):
    main = container(env={"NCCL_MNNVL_ENABLE": "1"}, resources={"limits": {GPU: 1}, **USES_CLAIM})
    return [claiming(main), *([template(device_class=device_class)] if device_class else [])]


test_parts_of_a_fabric = rule_table(
    "incomplete-fabric-setup",
    own_image=(on_efa("example.com/train:1.0"), ""),
    nvidias_image=(on_efa("nvcr.io/nvidia/pytorch:25.06-py3"), ""),
    plugin_installed=(on_efa(script="./efa_installer.sh -y && torchrun train.py"), ""),
    plugin_on_a_volume=(on_efa(env={"LD_LIBRARY_PATH": "/fsx/lib"}), ""),
    unknown_claim=(over_nvlink(None), ""),
    channel=(over_nvlink("compute-domain-default-channel.nvidia.com"), ""),
    stock_image=(on_efa(), "warning containers[0].image"),
    claims_only_gpus=(over_nvlink("gpu.nvidia.com"), VALUE),
)


def test_claimed_gpus_count_for_a_teams_limit():
    files = {"trainlint.yaml": {"lint": {"policies": {"maxGpus": 3}}}, "job.yaml": [claiming(), template()]}
    assert "the job holds 4 GPUs, and the team allows 3" in [finding.message for finding in lint(files)]


def with_verbs(devices=None, pods=2, path="/dev/infiniband", **fields):
    mounts = [{"name": "host", "mountPath": path}]
    return workers(trains(devices=devices, volumeMounts=mounts, **fields), pods=pods, **host_path(path))


test_adapters_by_host_path = rule_table(
    "adapters-by-host-path",
    privileged=(with_verbs({EFA: 1}, securityContext={"privileged": True}), ""),
    shared_rdma_device=(with_verbs({IB: 1}), ""),
    single_pod=(with_verbs({EFA: 1}, pods=1), ""),
    other_folder=(with_verbs({EFA: 1}, path="/data"), ""),
    not_mounted=(workers(trains(devices={EFA: 1}), **host_path("/dev/infiniband")), ""),
    beside_efa=(with_verbs({EFA: 1}), "warning containers[0].volumeMounts[0]"),
    no_device=(with_verbs(), "warning containers[0].volumeMounts[0]"),
)
ZONE = "topology.kubernetes.io/zone"
test_empty_node_selector = rule_table(
    "empty-node-selector",
    named=(workers(trains(), nodeSelector={ZONE: "west-1"}), ""),
    label_without_a_value=(workers(trains(), nodeSelector={"node-role.kubernetes.io/worker": ""}), ""),
    empty=(workers(trains(), nodeSelector={ZONE: ""}), f'warning nodeSelector["{ZONE}"]'),
)


def on_half_a_slice(chips=4, labels=None, **pod):
    selector = {"cloud.google.com/gke-tpu-accelerator": "tpu-v6e-slice", **(labels or {})}
    return workers(container(resources={"limits": {TPU: chips}}), pods=1, nodeSelector=selector, **pod)


test_missing_tpu_selector = rule_table(
    "missing-tpu-selector",
    both=(on_half_a_slice(labels={"cloud.google.com/gke-tpu-topology": "2x2"}), ""),
    compute_class=(on_half_a_slice(labels={"cloud.google.com/compute-class": "tpus"}), ""),
    no_chips=(on_half_a_slice(0), ""),
    dynamic_slice=(annotated(on_half_a_slice(), {"cloud.google.com/gke-tpu-slice-topology": "2x2"}), ""),
    type_only=(on_half_a_slice(), "warning spec.nodeSelector"),
)
