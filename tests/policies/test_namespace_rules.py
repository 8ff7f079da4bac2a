"""Tables for the rules on accounts, Secrets, LimitRanges and nodes. The legal cases come first."""

from support.neighbours import bare, batch, jobset, leader_worker_set, mounting, pytorch, ray_job, thing
from support.scheduling import GPU, template
from support.tables import rule_table

RBAC = "rbac.authorization.k8s.io/v1"
ACCOUNT = thing("ServiceAccount", "trainer")
REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
HOST = "kubernetes.io/hostname"


def ranged(resources, type="Container", namespace="ml", **bounds):
    limits = [{"type": type, **{key: {"cpu": amount} for key, amount in bounds.items()}}]
    sections = {key: {"cpu": amount} for key, amount in resources.items()}
    job = batch(template(container={"resources": sections}))
    return [job, thing("LimitRange", "bounds", namespace=namespace, spec={"limits": limits})]


test_limit_range_rejects_pod = rule_table(
    "limit-range-rejects-pod",
    within=(ranged({"limits": 8}, max=8, min=1, default=1), ""),
    other_namespace=(ranged({"limits": 8}, namespace="web", max=1), ""),
    above=(ranged({"limits": 8}, max=4), "warning limits.cpu"),
    below=(ranged({"requests": 1}, min=4), "warning requests.cpu"),
    above_the_default=(ranged({"requests": 8}, default=4), "warning requests.cpu"),
    ratio=(ranged({"requests": 1, "limits": 8}, maxLimitRequestRatio=2), "warning limits.cpu"),
    whole_pod=(ranged({"limits": 8}, "Pod", max=4), "warning limits.cpu"),
)

test_quota_counts_no_gpus = rule_table(
    "quota-counts-no-gpus",
    both=(thing("ResourceQuota", "a", spec={"hard": {f"requests.{GPU}": 1, f"limits.{GPU}": 1}}), ""),
    bare_name=(thing("ResourceQuota", "a", spec={"hard": {GPU: 1}}), f'warning hard["{GPU}"]'),
)


def role(groups, resources, verbs=("get",), kind="Role", name="reader"):
    return thing(kind, name, RBAC, rules=[{"apiGroups": groups, "resources": resources, "verbs": list(verbs)}])


def binding(kind="Role", name="reader", account="trainer", **subject):
    reference = {"apiGroup": RBAC.partition("/")[0], "kind": kind, "name": name}
    subjects = [{"kind": "ServiceAccount", "name": account, **subject}]
    return thing("RoleBinding", "reader", RBAC, roleRef=reference, subjects=subjects)


test_role_grants_nothing = rule_table(
    "role-grants-nothing",
    several_groups=(role(["", "batch"], ["pods", "jobs"]), ""),
    any_group=(role(["*"], ["pytorchjobs"]), ""),
    another_project=(role(["metrics.k8s.io"], ["pods"]), ""),
    first_operator=(role(["xgboostjob.kubeflow.org"], ["xgboostjobs"]), ""),
    core_group=(role([""], ["pods", "jobs"]), "warning rules[0].apiGroups"),
    with_a_version=(role(["kubeflow.org/v1"], ["pytorchjobs"]), "warning rules[0].apiGroups"),
    group_of_v1=(role(["kubeflow.org"], ["trainjobs"]), "warning rules[0].apiGroups"),
    as_a_kind=(role(["ray.io"], ["RayJob"]), "warning rules[0].resources[0]"),
)

READER = role([""], ["pods"], ["get", "list"])
test_binding_grants_nothing = rule_table(
    "binding-grants-nothing",
    sound=([ACCOUNT, READER, binding()], ""),
    all_on_the_cluster=(binding(namespace="web"), ""),
    another_account=([ACCOUNT, READER, binding(account="argo", namespace="argo")], ""),
    other_namespace=([ACCOUNT, READER, binding(namespace="default")], "warning subjects[0].namespace"),
    like_name=([ACCOUNT, READER, binding(account="trainer-sa")], "warning subjects[0].name"),
    other_kind=([READER, binding("ClusterRole")], "warning roleRef.kind"),
    misnamed_role=([READER, binding(name="reader-role")], "warning roleRef.name"),
)


def asking(script, **pod):
    return [ACCOUNT, READER, binding(), batch(template(script, **{"serviceAccountName": "trainer", **pod}))]


BARE_JAX = ["python", "-c", "import jax; jax.distributed.initialize()"]
test_account_lacks_rights = rule_table(
    "account-lacks-rights",
    allowed=(asking("kubectl -n ml get pods -l a=b"), ""),
    account_of_the_cluster=(asking("kubectl delete pod a", serviceAccountName="admin"), ""),
    own_credentials=(asking("kubectl delete pod a", env={"KUBECONFIG": "/a"}), ""),
    role_of_the_cluster=([*asking("kubectl delete pod a"), binding("ClusterRole", "edit")], ""),
    jax_is_told=(batch(template(BARE_JAX, env={"JAX_COORDINATOR_ADDRESS": "bert-0.bert:1234"})), ""),
    jax_asks=(batch(template(BARE_JAX)), "warning spec.serviceAccountName"),
    other_verb=(asking("kubectl wait pod/a --for condition=Ready"), "warning rules[0].verbs"),
    subresource=(asking("kubectl exec a -- ls"), "warning rules[0].resources"),
    default_account=(batch(template("kubectl get jobs")), "warning spec.serviceAccountName"),
    no_token=(
        asking("kubectl get pods", automountServiceAccountToken=False),
        "warning spec.automountServiceAccountToken",
    ),
)

PULLS = template(imagePullSecrets=[{"name": "key"}])
READS = batch(template(container={"envFrom": [{"secretRef": {"name": "key"}}]}))
test_unusable_secret = rule_table(
    "unusable-secret",
    pull_secret=([batch(PULLS), thing("Secret", "key", type="kubernetes.io/dockerconfigjson")], ""),
    token=([READS, thing("Secret", "key", data={"TOKEN": "YWJj"})], ""),
    lines=([READS, thing("Secret", "key", data={"TEXT": "YQpiCg=="})], ""),
    opaque=([batch(PULLS), thing("Secret", "key", type="Opaque")], "warning type"),
    line_break=([READS, thing("Secret", "key", data={"TOKEN": "YWJjCg=="})], "warning data.TOKEN"),
)

test_missing_pull_secret = rule_table(
    "missing-pull-secret",
    other_image=(pytorch(PULLS, template(container={"image": "public:1"})), ""),
    account_may_have_it=(pytorch(PULLS, template(serviceAccountName="trainer")), ""),
    ray_workers=(ray_job(PULLS, submissionMode="HTTPMode"), "warning spec.imagePullSecrets"),
)


def claiming(name):
    return batch(mounting({"persistentVolumeClaim": {"claimName": name}}))


FSX = thing("PersistentVolumeClaim", "fsx-pvc")
test_references_to_a_like_name = rule_table(
    "misspelt-reference",
    unlike=([FSX, claiming("efs-pvc")], ""),
    used_by_another=({"a.yaml": [FSX, claiming("fsx-claim")], "b.yaml": claiming("fsx-pvc")}, ""),
    unused=({"a.yaml": FSX, "b.yaml": claiming("fsx-claim")}, "warning persistentVolumeClaim.claimName"),
    account=([ACCOUNT, bare(template(gpus=1, serviceAccountName="trainer-sa"))], "warning spec.serviceAccountName"),
)

test_account_in_another_namespace = rule_table(
    "reference-across-namespaces",
    account=(
        [thing("ServiceAccount", "trainer", namespace="web"), batch(template(serviceAccountName="trainer"))],
        "warning metadata.namespace",
    ),
)


def selecting(key, value):
    return batch(template(nodeSelector={key: value}))


TPU, HYPERPOD = "cloud.google.com/gke-tpu-accelerator", "sagemaker.amazonaws.com/compute-type"
GKE = "cloud.google.com/gke-accelerator"
test_unknown_node_label = rule_table(
    "unknown-node-label",
    newer_tpu=(selecting(TPU, "tpu-v9-slice"), ""),
    known=(selecting(GKE, "nvidia-l4"), ""),
    virtual_gpu=(selecting("nvidia.com/vgpu.present", "true"), ""),
    newer_model=(selecting(GKE, "nvidia-b200"), ""),
    own_label=(selecting("example.com/arch", "x86_64"), ""),
    old_name=(selecting(GKE, "nvidia-tesla-l4"), f'warning nodeSelector["{GKE}"]'),
    architecture=(selecting("kubernetes.io/arch", "x86_64"), 'warning nodeSelector["kubernetes.io/arch"]'),
    key=(selecting("karpenter.sh/node-pool", "a"), 'warning nodeSelector["karpenter.sh/node-pool"]'),
    scheduler=(batch(template(schedulerName="vocano")), "warning spec.schedulerName"),
    tpu_by_its_short_name=(selecting(TPU, "tpu-v5e"), f'warning nodeSelector["{TPU}"]'),
    machine_for_a_cluster_type=(selecting(HYPERPOD, "ml.p5.48xlarge"), f'warning nodeSelector["{HYPERPOD}"]'),
)


def among(*pools):
    terms = [{"matchExpressions": [{"key": "pool", "operator": "In", "values": [pool]}]} for pool in pools]
    affinity = {"nodeAffinity": {REQUIRED: {"nodeSelectorTerms": terms}}}
    return batch(template(nodeSelector={"pool": "a"}, affinity=affinity))


def apart(pods, **selector):
    affinity = {"podAntiAffinity": {REQUIRED: [{"topologyKey": HOST, "labelSelector": {"matchLabels": {"a": "b"}}}]}}
    return batch(template(labels={"a": "b"}, nodeSelector=selector, affinity=affinity), parallelism=pods)


test_contradictory_placement = rule_table(
    "contradictory-placement",
    one_term_fits=(among("b", "a"), ""),
    spread=(apart(2), ""),
    one_pod=(apart(1, **{HOST: "n1"}), ""),
    no_term_fits=(among("b", "c"), "warning nodeSelector.pool"),
    pinned=(apart(2, **{HOST: "n1"}), f"warning {REQUIRED}[0].topologyKey"),
)


def tolerating(key, **options):
    return template(tolerations=[{"key": key, "operator": "Exists"}], **options)


test_uneven_placement = rule_table(
    "uneven-placement",
    head_on_other_nodes=(ray_job(template(), tolerating("reserved", gpus=1)), ""),
    added_by_the_cluster=(pytorch(tolerating(GPU, gpus=1), template(gpus=1)), ""),
    toleration=(pytorch(tolerating("reserved", gpus=1), template(gpus=1)), "warning spec.tolerations"),
    head_on_the_same_nodes=(
        ray_job(template(nodeSelector={"a": "b"}), tolerating(GPU, gpus=1, nodeSelector={"a": "b"})),
        "warning spec.tolerations",
    ),
    runtime=(pytorch(template(gpus=1, runtimeClassName="nvidia"), template(gpus=1)), "warning spec.runtimeClassName"),
)

NODES = {
    "metadata": {"labels": {"team": "ml"}},
    "spec": {
        "taints": [{"key": "reserved", "effect": "NoSchedule"}],
        "requirements": [{"key": "size", "operator": "In", "values": ["large"]}],
    },
}
POOL = thing("NodePool", "gpu", "karpenter.sh/v1", None, spec={"template": NODES})
test_node_pool_rejects_pod = rule_table(
    "node-pool-rejects-pod",
    tolerated=([POOL, batch(tolerating("reserved", nodeSelector={"team": "ml"}))], ""),
    other_pool=([POOL, selecting("karpenter.sh/nodepool", "cpu")], ""),
    tainted=([POOL, selecting("team", "ml")], "warning spec.tolerations"),
    too_small=(
        [POOL, batch(tolerating("reserved", nodeSelector={"team": "ml", "size": "small"}))],
        "warning nodeSelector.size",
    ),
)


def reading(holder, key, **options):
    variable = {"name": "A", "valueFrom": {"fieldRef": {"fieldPath": f"metadata.{holder}['{key}']"}}}
    return template(container={"env": [variable]}, **options)


COORDINATOR = reading("labels", "jobset.sigs.k8s.io/coordinator")
EMPTY = "warning fieldRef.fieldPath"
test_missing_pod_label = rule_table(
    "missing-pod-label",
    coordinator=(jobset(COORDINATOR, coordinator={"replicatedJob": "node"}), ""),
    own=(batch(reading("labels", "run", labels={"run": "a"})), ""),
    from_a_webhook=(batch(reading("labels", "example.com/zone")), ""),
    no_coordinator=(jobset(COORDINATOR), EMPTY),
    other_controller=(batch(reading("labels", "training.kubeflow.org/replica-index")), EMPTY),
    only_a_label=(leader_worker_set(reading("annotations", "leaderworkerset.sigs.k8s.io/worker-index")), EMPTY),
    on_the_job=(batch(reading("labels", "run"), {"labels": {"run": "a"}}), EMPTY),
)


def service(selector, name="board", **spec):
    return thing("Service", name, spec={"selector": selector, "ports": [{"port": 80}], **spec})


LWS_NAME = "leaderworkerset.sigs.k8s.io/name"
GROUP = leader_worker_set(template("fit $LWS_LEADER_ADDRESS"))
test_service_misses_pods = rule_table(
    "service-misses-pods",
    by_name=([batch(), service({"job-name": "fit"})], ""),
    for_another=([batch(), service({"app": "web"})], ""),
    in_place_and_headless=([GROUP, service({LWS_NAME: "fit"}, "fit", clusterIP="None")], ""),
    label_of_the_job=([batch(metadata={"labels": {"app": "fit"}}), service({"app": "fit"})], "warning selector.app"),
    renamed=([GROUP, service({LWS_NAME: "old"})], f'warning selector["{LWS_NAME}"]'),
    unlabelled_leader=([GROUP, service({LWS_NAME: "fit", "role": "leader"})], "warning selector.role"),
    in_place=([GROUP, service({LWS_NAME: "fit"}, "fit")], "warning metadata.name"),
)


def started_by(script, **fields):
    return batch(template(initContainers=[{"name": "a", "image": "a:1", "command": ["sh", "-c", script], **fields}]))


test_endless_init_container = rule_table(
    "endless-init-container",
    ends=(started_by("sleep 5"), ""),
    sidecar=(started_by("sleep infinity", restartPolicy="Always"), ""),
    endless=(started_by("sleep infinity"), "warning initContainers[0].name"),
)

NETWORKS, AZURE, ROLE = "k8s.v1.cni.cncf.io/networks", "azure.workload.identity/use", "eks.amazonaws.com/role-arn"
test_invalid_pod_annotation = rule_table(
    "invalid-pod-annotation",
    names=(batch(template(annotations={NETWORKS: "a,b"})), ""),
    broken=(batch(template(annotations={NETWORKS: "[{name: a}]"})), f'warning annotations["{NETWORKS}"]'),
    typo=(batch(template(annotations={NETWORKS[:-1]: "a"})), f'warning annotations["{NETWORKS[:-1]}"]'),
)

test_annotations_in_another_place = rule_table(
    "misplaced-pod-annotation",
    azure_label=(batch(template(labels={AZURE: "true"})), ""),
    azure_annotation=(batch(template(annotations={AZURE: "true"})), f'warning annotations["{AZURE}"]'),
    as_a_label=(batch(template(labels={NETWORKS: "a"})), f'warning labels["{NETWORKS}"]'),
    of_the_account=(batch(template(annotations={ROLE: "a"})), f'warning annotations["{ROLE}"]'),
)

LINKERD = "linkerd.io/inject"
MESHED = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "ml", "annotations": {LINKERD: "enabled"}}}
test_injected_sidecar_never_ends = rule_table(
    "injected-sidecar-never-ends",
    opted_out=([MESHED, batch(template(annotations={LINKERD: "disabled"}))], ""),
    stopped=([MESHED, batch(template(["linkerd-await", "--shutdown", "--", "fit"]))], ""),
    meant_to_run_on=([MESHED, leader_worker_set(template())], ""),
    meshed=([MESHED, batch()], f'warning annotations["{LINKERD}"]'),
)


def egress(*rules, **labels):
    spec = {"podSelector": {"matchLabels": labels}, "policyTypes": ["Egress"], "egress": list(rules)}
    return [ray_job(), thing("NetworkPolicy", "closed", "networking.k8s.io/v1", spec=spec)]


PEERS = {"to": [{"podSelector": {}}]}
test_egress_of_a_job = rule_table(
    "network-policy-blocks-ranks",
    with_dns=(egress(PEERS, {"ports": [{"port": 53, "protocol": "UDP"}]}), ""),
    for_other_pods=(egress(app="web"), ""),
    without_dns=(egress(PEERS), "warning spec.egress"),
)


def near(labels, kind="podAffinity"):
    terms = [{"topologyKey": "rack", "labelSelector": {"matchLabels": labels}}]
    return template(affinity={kind: {REQUIRED: terms}})


test_affinity_misses_pods = rule_table(
    "affinity-misses-pods",
    own_name=(batch(near({"job-name": "fit"})), ""),
    another_app=(batch(near({"app": "cache"})), ""),
    old_name=(batch(near({"job-name": "old"})), "warning matchLabels.job-name"),
    other_controller=(leader_worker_set(near({"job-name": "fit"}, "podAntiAffinity")), "warning matchLabels.job-name"),
)


def non_root(image, **context):
    return batch(template(container={"image": image}, securityContext={"runAsNonRoot": True, **context}))


test_image_runs_as_root = rule_table(
    "image-runs-as-root",
    own_image=(non_root("example.com/python:3"), ""),
    with_a_user=(non_root("python:3", runAsUser=1000), ""),
    root=(non_root("nvcr.io/nvidia/pytorch:25.04-py3"), "warning securityContext.runAsNonRoot"),
)


def external(**target):
    return thing("ExternalSecret", "key", "external-secrets.io/v1", spec={"target": target})


test_names_that_a_maker_gives = rule_table(
    "misspelt-reference",
    its_own=([external(), READS], ""),
    beside_a_like_name=([external(), thing("Secret", "keys"), READS], ""),
    another=([external(name="token"), READS], "warning secretRef.name"),
)


def stateful(address, domain="ranks", container=None, start="torchrun --nnodes 2 --master-addr", **spec):
    pod = template(f"{start} {address} fit.py", 1, container=container, labels={"a": "b"})
    pod["spec"]["restartPolicy"] = "Always"
    spec = {"serviceName": domain, "replicas": 2, "selector": {"matchLabels": {"a": "b"}}, "template": pod, **spec}
    return [thing("StatefulSet", "rank", "apps/v1", spec=spec), service({"a": "b"}, "ranks", clusterIP="None")]


PROBED = {"readinessProbe": {"httpGet": {"port": 80}}}
test_unresolved_stateful_address = rule_table(
    "unresolved-stateful-address",
    sound=(stateful("rank-0.ranks.ml.svc", container=PROBED, podManagementPolicy="Parallel"), ""),
    other_domain=(stateful("rank-0.rank", start="fit --join"), "warning containers[0].command[2]"),
    other_service=(stateful("rank-0.rank", "rank", start="fit --join"), "warning spec.serviceName"),
    one_by_one=(stateful("rank-0.ranks", container=PROBED), "warning spec.podManagementPolicy"),
)
test_a_stateful_set_that_sets_up_ranks_is_checked_as_a_job = rule_table(
    "unresolved-pod-address",
    sound=(stateful("rank-0.ranks"), ""),
    other_domain=(stateful("rank-0.rank"), "warning containers[0].command[2]"),
    other_service=(stateful("rank-0.rank", "rank"), "warning spec.serviceName"),
)


def mounting_maps(*names):
    return batch(template(volumes=[{"name": name, "configMap": {"name": name}} for name in names]))


RECIPE = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "recipe"}, "data": {"a": "b"}}
test_a_renamed_config_map = rule_table(
    "misspelt-reference",
    from_the_cluster=([mounting_maps("scripts")], ""),
    both=([RECIPE, mounting_maps("recipe", "scripts")], ""),
    either_may_be_meant=([RECIPE, mounting_maps("scripts", "certificates")], ""),
    for_another_job=({"a.yaml": [RECIPE, mounting_maps("scripts")], "b.yaml": mounting_maps("recipe")}, ""),
    the_only_pair=([RECIPE, mounting_maps("scripts")], "warning configMap.name"),
)
