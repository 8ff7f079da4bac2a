"""Tables for the rules on what a namespace or a cloud asks of a job's pods. The legal cases come first."""

from support.kubeflow import container, job, role
from support.tables import rule_table
from support.trainjobs import jobset, replicated, resource

FUSE, NETWORKS = "gke-gcsfuse/volumes", "k8s.v1.cni.cncf.io/networks"


def placed(content, **metadata):
    return content | {"metadata": content["metadata"] | {"namespace": "ml", **metadata}}


def batch(pod=None, on_pod=None, on_job=None, **main):
    spec = {"restartPolicy": "Never", "containers": [container(name="main", **main)], **(pod or {})}
    template = {"metadata": {"annotations": on_pod or {}}, "spec": spec}
    return placed(resource("Job", "fit", {"template": template}, "batch/v1"), annotations=on_job or {})


test_misplaced_pod_annotation = rule_table(
    "misplaced-pod-annotation",
    on_both=(batch(on_pod={NETWORKS: "roce"}, on_job={NETWORKS: "roce"}), ""),
    another_annotation=(batch(on_job={"example.com/owner": "ml"}), ""),
    on_the_job=(batch(on_job={NETWORKS: "roce"}), f'warning annotations["{NETWORKS}"]'),
)


def bucket(mounts=({"name": "data", "mountPath": "/data"},), **annotations):
    volumes = [{"name": "data", "csi": {"driver": "gcsfuse.csi.storage.gke.io"}}]
    return batch({"volumes": volumes}, annotations, volumeMounts=list(mounts))


test_missing_gcsfuse_annotation = rule_table(
    "missing-gcsfuse-annotation",
    annotated=(bucket(**{FUSE: "true"}), ""),
    never_mounted=(bucket(()), ""),
    left_out=(bucket(), f'warning annotations["{FUSE}"]'),
)


def reading_bucket(pod=None, identity="fit@example.iam.gserviceaccount.com", **attributes):
    volumes = [{"name": "data", "csi": {"driver": "gcsfuse.csi.storage.gke.io", "volumeAttributes": attributes}}]
    fit = batch({"volumes": volumes, "serviceAccountName": "fit", **(pod or {})}, {FUSE: "true"}, volumeMounts=DATA)
    bound = {"iam.gke.io/gcp-service-account": identity} if identity else {}
    return [fit, placed({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {}}, name="fit", annotations=bound)]


DATA = [{"name": "data", "mountPath": "/data"}]
VERIFIES, ON_HOST = {"initContainers": [container(name="verify", volumeMounts=DATA)]}, {"hostNetwork": True}
test_bucket_out_of_reach = rule_table(
    "bucket-out-of-reach",
    main_container=(reading_bucket(), "", {"kubernetes": "1.28"}),
    native_sidecar=(reading_bucket(VERIFIES), "", {"kubernetes": "1.29"}),
    relies_on_the_node=(reading_bucket(ON_HOST, identity=None), ""),
    opted_in=(reading_bucket(ON_HOST, hostNetworkPodKSA="true"), ""),
    init_container=(reading_bucket(VERIFIES), "warning initContainers[0].volumeMounts[0]", {"kubernetes": "1.28"}),
    host_network=(reading_bucket(ON_HOST), "warning spec.hostNetwork"),
)

test_unknown_device_container = rule_table(
    "unknown-device-container",
    known=(batch(on_pod={"devices.gke.io/container.main": "[]"}), ""),
    renamed=(
        batch(on_pod={"devices.gke.io/container.old": "[]"}),
        'warning annotations["devices.gke.io/container.old"]',
    ),
)


def enforced(level, content):
    labels = {"pod-security.kubernetes.io/enforce": level}
    return [content, {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "ml", "labels": labels}}]


def adding(capability):
    return batch(securityContext={"capabilities": {"add": [capability]}})


CONFINED = {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}}
UNPRIVILEGED = {"securityContext": {"runAsNonRoot": True, "seccompProfile": {"type": "RuntimeDefault"}}}
test_pod_security_rejects_pod = rule_table(
    "pod-security-rejects-pod",
    no_namespace=(adding("IPC_LOCK"), ""),
    privileged=(enforced("privileged", adding("IPC_LOCK")), ""),
    default_capability=(enforced("baseline", adding("CHOWN")), ""),
    confined=(enforced("restricted", batch(UNPRIVILEGED, securityContext=CONFINED)), ""),
    locked_memory=(enforced("baseline", adding("IPC_LOCK")), "warning capabilities.add[0]"),
    host_network=(enforced("baseline", batch({"hostNetwork": True})), "warning spec.hostNetwork"),
    not_confined=(enforced("restricted", batch(UNPRIVILEGED)), "warning securityContext.allowPrivilegeEscalation"),
)


def isolated(*specs, workers=2):
    policies = [
        resource("NetworkPolicy", f"policy{index}", {"podSelector": {}, **spec}, "networking.k8s.io/v1")
        for index, spec in enumerate(specs)
    ]
    roles = {"Master": 1, "Worker": role(workers)} if workers else {"Master": 1}
    return [placed(content) for content in (job("PyTorchJob", roles), *policies)]


PEERS = [{"podSelector": {}}]
test_network_policy_blocks_ranks = rule_table(
    "network-policy-blocks-ranks",
    opened_by_another=(isolated({}, {"ingress": [{"from": PEERS}]}), ""),
    range_of_ports=(isolated({"ingress": [{"ports": [{"port": 1024, "endPort": 65535}]}]}), ""),
    other_pods=(isolated({"podSelector": {"matchLabels": {"app": "web"}}}), ""),
    one_pod=(isolated({}, workers=0), ""),
    default_deny=(isolated({}), "warning spec.podSelector"),
    only_the_masters_port=(
        isolated({"ingress": [{"from": PEERS, "ports": [{"port": 23456}]}]}),
        "warning spec.ingress",
    ),
    only_dns=(isolated({"policyTypes": ["Egress"], "egress": [{"ports": [{"port": 53}]}]}), "warning spec.egress"),
)


def restarting(restarts=3, meets=True, **limits):
    main = container(env={"MASTER_ADDR": "sft-node-0-0.sft"} if meets else None)
    node = replicated(step=None, container=main, job={"parallelism": 2, "completions": 2, **limits})
    return jobset(node, failurePolicy={"maxRestarts": restarts})


test_retries_delay_restart = rule_table(
    "retries-delay-restart",
    fails_at_once=(restarting(backoffLimit=0), ""),
    chosen=(restarting(backoffLimit=2), ""),
    no_restarts=(restarting(0), ""),
    independent_pods=(restarting(meets=False), ""),
    by_default=(restarting(), "warning spec.backoffLimit"),
)
