"""A mistake that is not particular to one operator is found in every kind of job that can have it."""

import json

import pytest

from support.linting import lint
from support.planning import manifest
from support.transplants import KINDS, WIRING, training
from trainlint.lint import Severity

QUEUE = "kueue.x-k8s.io/queue-name"
KUEUE = "kueue.x-k8s.io/v1beta2"
RANKED = set(WIRING)
SCRIPTED = set(KINDS) - {"statefulset"}  # only its template shows that a StatefulSet trains
ENDING = SCRIPTED - {"lws"}
QUEUED = set(KINDS) - {"volcano", "unknown"}
OF_THE_KIND = {"statefulset": {"training-restarts-forever"}}
UNRESOLVED = "unresolved-pod-address unresolved-jobset-address unresolved-task-address"


def found(content):
    return {finding.rule for finding in lint(content) if finding.severity > Severity.INFO}


def swap(old, new, **changes):
    return {"edit": lambda line: line.replace(old, new), **changes}


def run(line):
    return {"edit": lambda _: line}


def queues(gpus):
    quotas = {"cpu": 999, "memory": "9Ti", "nvidia.com/gpu": gpus}
    flavor = {"name": "any", "resources": [{"name": name, "nominalQuota": most} for name, most in quotas.items()]}
    groups = [{"coveredResources": list(quotas), "flavors": [flavor]}]
    return [
        manifest(KUEUE, "ClusterQueue", "pool", {"namespaceSelector": {}, "resourceGroups": groups}),
        manifest(KUEUE, "LocalQueue", "team", {"clusterQueue": "pool"}, namespace="ml"),
    ]


def topology(**annotations):
    keys = {f"kueue.x-k8s.io/podset-{key.replace('_', '-')}": value for key, value in annotations.items()}
    return {"labels": {QUEUE: "team"}, "pod_metadata": {"annotations": keys}}


def on_tpus(shape, chips=4):
    labels = {"cloud.google.com/gke-tpu-accelerator": "tpu-v6e-slice", "cloud.google.com/gke-tpu-topology": shape}
    return run("python train.py") | {
        "limits": {"nvidia.com/gpu": 0, "google.com/tpu": chips},
        "pod": {"nodeSelector": labels},
    }


MISTAKES = {
    "alone": (RANKED - {"statefulset"}, run("torchrun --standalone --nproc-per-node=8 train.py"), "pods-never-meet"),
    "no-ranks": (
        {"jobset", "job", "volcano"},  # a LeaderWorkerSet's program may read the leader's address itself
        run("python train.py --backend nccl") | {"limits": {"nvidia.com/gpu": 1}},
        "pods-never-meet",
    ),
    "loopback": (RANKED, swap("@HOST", "localhost"), "pods-never-meet"),
    "one-rank": (RANKED, swap("@RANK", "0"), "repeated-node-rank"),
    "index-of-a-job": (
        {"pytorch", "volcano", "lws", "statefulset"},
        swap("@RANK", "$JOB_COMPLETION_INDEX"),
        "variable-not-injected",
    ),
    "index-of-volcano": (
        RANKED - {"volcano"},
        swap("@RANK", "$VC_TASK_INDEX"),
        "variable-not-injected unset-rank-variable",
    ),
    "service-of-all-pods": (RANKED - {"pytorch", "appwrapper"}, swap("@HOST", "bert"), UNRESOLVED),
    "other-role": (
        {"trainjob", "jobset", "job", "volcano", "lws"},
        swap("@HOST", "bert-chief-0.bert", mounted=True),
        UNRESOLVED,
    ),
    "no-index": ({"pytorch", "appwrapper"}, swap("@HOST", "bert-master", mounted=True), UNRESOLVED),
    "old-name": ({"pytorch"}, swap("@HOST", "gpt-master-0", mounted=True), UNRESOLVED),
    "name-before-a-prefix": (
        {"job", "lws", "statefulset"},
        swap("@HOST", "bert-0.bert", name="prod-bert"),
        UNRESOLVED,
    ),
    "no-domain": ({"job", "lws", "statefulset"}, swap("@HOST", "bert-0"), UNRESOLVED),
    "other-namespace": ({"job", "lws", "statefulset"}, swap("@HOST", "bert-0.bert.default"), UNRESOLVED),
    "more-nodes": (RANKED, swap("nnodes=4", "nnodes=8"), "nodes-differ-from-pods"),
    "launcher-as-entrypoint": ({"ray"}, run("accelerate launch train.py"), "script-differs-from-ray-cluster"),
    "named-model-of-gpu": (
        RANKED,
        swap("node=8", "node=1", limits={"nvidia.com/gpu": 0, "nvidia.com/A100": 8}),
        "processes-leave-gpus",
    ),
    "neuron": (
        RANKED - {"statefulset"},
        swap("node=8", "node=1", limits={"nvidia.com/gpu": 0, "aws.amazon.com/neuron": 16}),
        "processes-leave-gpus",
    ),
    "efa-without-device": (KINDS, {"env": {"FI_PROVIDER": "efa"}}, "missing-fabric-device"),
    "two-slices-as-one": ({"jobset", "job", "trainjob", "ray"}, on_tpus("2x4"), "pods-differ-from-tpu-hosts"),
    "hosts-as-replicas": ({"ray"}, on_tpus("4x4"), "pods-differ-from-tpu-hosts"),
    "slice-without-chips": (SCRIPTED - {"unknown"}, on_tpus("4x4", chips=0), "impossible-tpu-request"),
    "pipe": (ENDING, swap("train.py", "train.py | tee log", mounted=True), "hidden-failure"),
    "escaped-space": (KINDS, swap("train.py", r"train.py \ --epochs 3"), "broken-script-line"),
    "gloo-exclusion": (KINDS, {"env": {"GLOO_SOCKET_IFNAME": "^lo"}}, "invalid-fabric-variable"),
    "model-as-name": (set(KINDS) - {"trainjob", "volcano"}, {"name": "llama_3"}, "invalid-metadata"),
    "queue-as-annotation": (QUEUED, {"annotations": {QUEUE: "team"}}, "misplaced-kueue-label"),
    "queue-typo": (QUEUED, {"labels": {"kueue.k8s.io/queue-name": "team"}}, "misspelt-kueue-label"),
    "slice-without-size": (QUEUED, topology(slice_required_topology="rack"), "invalid-kueue-annotation"),
    "topology-typo": ({"jobset"}, topology(require_topology="rack"), "invalid-kueue-annotation"),
    "topology-switch": ({"jobset"}, topology(unconstrained_topology="yes"), "invalid-kueue-annotation"),
    "group-alone": ({"lws"}, topology(group_name="all"), "invalid-kueue-annotation"),
}
SOUND = {
    "plain": (KINDS, {}),
    "mounted": (SCRIPTED, {"mounted": True}),
    "own-namespace": ({"job", "lws", "statefulset"}, swap("@HOST", "bert-0.bert.ml")),
    "store-elsewhere": (
        RANKED,
        swap("--node-rank=@RANK --master-addr=@HOST", "--rdzv-backend=c10d --rdzv-endpoint=bert-db-0.db"),
    ),
    "pipefail": (ENDING, {"edit": lambda line: f"set -eo pipefail\n{line} | tee log", "mounted": True}),
    "one-slice": ({"jobset", "job"}, on_tpus("4x4")),
    "slices": ({"jobset"}, topology(slice_required_topology="rack", slice_size="2")),
}


def rows(cases):
    return [
        pytest.param(kind, *rest, id=f"{name}-{kind}")
        for name, (kinds, *rest) in cases.items()
        for kind in sorted(kinds)
    ]


@pytest.mark.parametrize(("kind", "changes"), rows(SOUND))
def test_a_sound_job_gets_no_finding(kind, changes):
    assert found(training(kind, **changes)) == OF_THE_KIND.get(kind, set())


@pytest.mark.parametrize(("kind", "changes", "rules"), rows(MISTAKES))
def test_a_mistake_is_found(kind, changes, rules):
    assert found(training(kind, **changes)) & set(rules.split())


@pytest.mark.parametrize("kind", sorted(QUEUED))
def test_a_job_is_held_to_its_queue(kind):
    job = training(kind, labels={QUEUE: "team"})
    assert ["job-exceeds-quota" in found(job + queues(gpus)) for gpus in (32, 31)] == [False, True]


@pytest.mark.parametrize("kind", sorted(set(KINDS) - {"unknown"}))
def test_a_job_is_held_to_its_namespace(kind):
    quota = manifest("v1", "ResourceQuota", "gpus", {"hard": {"requests.nvidia.com/gpu": 16}}, namespace="ml")
    assert "job-exceeds-resource-quota" in found([*training(kind), quota])


def test_the_runtime_environment_of_a_ray_job_reaches_its_ranks():
    [job] = training("ray")
    job["spec"]["runtimeEnvYAML"] = "env_vars:\n  FI_PROVIDER: efa\n"
    assert found(job) == {"missing-fabric-device"}


@pytest.mark.parametrize(("key", "is_reported"), [("resourceClaimTemplateName", False), ("resourceClaimName", True)])
def test_a_template_is_named_as_a_claim(key, is_reported):
    requests = [{"name": "nic", "exactly": {"deviceClassName": "dranet"}}]
    spec = {"spec": {"devices": {"requests": requests}}}
    template = manifest("resource.k8s.io/v1", "ResourceClaimTemplate", "nics", spec, namespace="ml")
    job = training("jobset", pod={"resourceClaims": [{"name": "nic", key: "nics"}]})
    assert ("pods-share-gpu-claim" in found([*job, template])) is is_reported


def test_each_task_of_a_volcano_job_has_a_sidecar():
    [job] = training("volcano", **run("python train.py"))
    [task] = job["spec"]["tasks"]
    task["template"]["spec"]["containers"].append(
        {"name": "board", "image": "board:1.0", "command": ["tensorboard", "--logdir=/logs"]}
    )
    job["spec"]["tasks"].append(task | {"name": "master", "replicas": 1})
    assert "job-never-completes" in found(job)


def test_a_wrapped_job_needs_no_queue_of_its_own():
    frameworks = ["kubeflow.org/pytorchjob", "workload.codeflare.dev/appwrapper"]
    settings = {"manageJobsWithoutQueueName": True, "integrations": {"frameworks": frameworks}}
    data = {"controller_manager_config.yaml": json.dumps({"kind": "Configuration", **settings})}
    config = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "kueue-manager-config"}, "data": data}
    verdicts = [found([*training("appwrapper", labels=labels), config]) for labels in ({QUEUE: "team"}, {})]
    assert ["job-held-without-queue" in rules for rules in verdicts] == [False, True]


@pytest.mark.parametrize(("memory", "is_reported"), [("1Gi", False), ("640Gi", True)], ids=["small-test", "larger"])
def test_a_patch_that_sets_the_memory_drops_the_gpus(memory, is_reported):
    path = "/spec/template/spec/containers/0/resources"
    patch = json.dumps([{"op": "replace", "path": path, "value": {"limits": {"memory": memory}}}])
    kustomization = {"resources": ["job.yaml"], "patches": [{"target": {"kind": "Job"}, "patch": patch}]}
    rules = found({"job.yaml": training("job"), "kustomization.yaml": kustomization})
    assert ("patch-drops-device" in rules) is is_reported


@pytest.mark.parametrize("kind", ["pytorch", "lws"])
def test_one_role_of_the_ranks_has_no_gpu(kind):
    [job] = training(kind)
    spec = job["spec"]
    worker = (
        spec["pytorchReplicaSpecs"]["Worker"]["template"]
        if kind == "pytorch"
        else spec["leaderWorkerTemplate"]["workerTemplate"]
    )
    del worker["spec"]["containers"][0]["resources"]["limits"]["nvidia.com/gpu"]
    assert "rank-without-gpu" in found(job)
