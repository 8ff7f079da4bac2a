"""Manifests from which a warning would ask for an edit that changes nothing."""

import json

import pytest
import yaml

from support.kubeflow import container, job, role
from support.linting import lint
from support.repos import write
from trainlint.lint.examples import bases


def elastic(**env):
    box = container() | {"env": [{"name": name, "value": value} for name, value in env.items()]}
    policy = {"minReplicas": 2, "maxReplicas": 2, "rdzvPort": 29400, "rdzvId": "a"}
    return job("PyTorchJob", {"Worker": role(2, box)}, elasticPolicy=policy)


def running(script):
    return job("PyTorchJob", {"Worker": role(2, container() | {"command": ["bash", "-c", script]})})


def with_bare_volume(*mounts):
    box = {"name": "main", "image": "a:1", "volumeMounts": list(mounts)}
    spec = {"containers": [box], "volumes": [{"name": "data"}]}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}, "spec": spec}


OVERWRITTEN, UNSET, BARE = "operator-overwrites-variable", "variable-not-injected", "volume-without-source"


@pytest.mark.parametrize(
    ("rule", "file", "content", "count"),
    [
        (OVERWRITTEN, "a.yaml", elastic(PET_NNODES="2", PET_RDZV_ID="a", PET_RDZV_ENDPOINT="bert-worker-0:29400"), 0),
        (OVERWRITTEN, "a.yaml", elastic(PET_NNODES="3", PET_RDZV_ENDPOINT="etcd:2379"), 2),
        (UNSET, "a.yaml-template", running("python a.py ${RANK}"), 0),
        (UNSET, "a.yaml", running("python a.py $$A ${RANK}"), 0),
        (UNSET, "a.yaml", running("python a.py ${RANK}"), 1),
        (BARE, "a.yaml", with_bare_volume(), 0),
        (BARE, "a.yaml", with_bare_volume({"name": "data", "mountPath": "/data"}), 1),
    ],
)
def test_only_what_has_an_effect_is_a_warning(cli, tmp_path, rule, file, content, count):
    write(tmp_path, {file: json.dumps(content, indent=1)})
    report = json.loads(cli("check", "--format=json", f"--select={rule}").stdout)
    assert report["summary"]["resources"] == 1
    assert sum(found["severity"] != "info" for found in report["findings"]) == count


def resource(api_version, kind, spec, **metadata):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": "a", **metadata}, "spec": spec}


def pod(volumes=(), annotations=None, **box):
    spec = {"containers": [{"name": "main", "image": "a:1"} | box], "volumes": list(volumes)}
    return resource("v1", "Pod", spec, annotations=annotations or {})


def worker(**box):
    return job("PyTorchJob", {"Master": role(1, container() | box), "Worker": role(1, container() | box)})


def with_variable(name):
    return worker(env=[{"name": name, "value": "$(JOB)-master-0"}])


def with_large_shm(**limits):
    volume = {"name": "shm", "emptyDir": {"medium": "Memory", "sizeLimit": "2Gi"}}
    return pod([volume], resources={"limits": {"memory": "1Gi", **limits}})


def prometheus(*secrets):
    box = {"name": "proxy", "image": "a:1", "volumeMounts": [{"name": "secret-tls", "mountPath": "/tls"}]}
    return resource("monitoring.coreos.com/v1", "Prometheus", {"secrets": list(secrets), "containers": [box]})


def search_in_a_namespace(*more):
    namespace = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "a"}}
    experiment = yaml.safe_load(bases()["experiment"]) | {"metadata": {"name": "search", "namespace": "a"}}
    return [namespace, experiment, *more]


def early_runtime(defined):
    spec = {"group": "kubeflow.org", "names": {"kind": "TrainingRuntime"}, "versions": [{"name": defined}]}
    return {
        "operator/kustomization.yaml": "resources: [crd.yaml, https://example.com/jobset.yaml]",
        "operator/crd.yaml": yaml.safe_dump(resource("apiextensions.k8s.io/v1", "CustomResourceDefinition", spec)),
        "runtime.yaml": resource("kubeflow.org/v2alpha1", "TrainingRuntime", {}),
    }


def in_subdomain(address):
    env = [{"name": "MASTER_ADDR", "value": address}]
    script = "torchrun --nnodes=2 --master_addr=$MASTER_ADDR --node_rank=$N a.py"
    spec = pod(command=["sh", "-c", script], env=env)["spec"]
    indexed = {"parallelism": 2, "completions": 2, "template": {"spec": spec | {"subdomain": "bert"}}}
    jobs = [{"name": "node", "template": {"spec": indexed}}]
    return resource("jobset.x-k8s.io/v1alpha2", "JobSet", {"replicatedJobs": jobs}, name="bert")


def inline_python(modules):
    return pod(command=["python3", "-c", f"import {modules}\nprint(os.environ)"], resources=EIGHT_GPUS)


def with_scratch_at(path):
    return pod([{"name": "a", "emptyDir": {}}], volumeMounts=[{"name": "a", "mountPath": path}])


def as_server(single):
    template = {"metadata": {"labels": {"a": "b"}}, "spec": single["spec"]}
    return resource("apps/v1", "Deployment", {"selector": {"matchLabels": {"a": "b"}}, "template": template})


def sharing_a_disk(cpu):
    box = {"resources": {"limits": {"cpu": cpu}}, "volumeMounts": [{"name": "a", "mountPath": "/a"}]}
    spec = pod([{"name": "a", "persistentVolumeClaim": {"claimName": "a"}}], **box)["spec"]
    claim = resource("v1", "PersistentVolumeClaim", {"accessModes": ["ReadWriteOnce"]})
    return [claim, resource("batch/v1", "Job", {"parallelism": 2, "template": {"spec": spec}})]


def granting_jobs_in(group):
    rules = [{"apiGroups": [group], "resources": ["pytorchjobs"], "verbs": ["get"]}]
    return {"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "Role", "metadata": {"name": "a"}, "rules": rules}


def on_gke(verb):
    asking = pod(resources={"requests": ONE_GPU})
    asking["spec"]["nodeSelector"] = {"cloud.google.com/gke-accelerator": "nvidia-l4"}
    return {"README.md": f"gcloud container clusters {verb} a", "config/pod.yaml": asking}


def seldon(key):
    env = [{"name": "A", "valueFrom": {"secretKeyRef": {key: {"name": "a"}, "key": "b"}}}]
    return resource("machinelearning.seldon.io/v1alpha2", "SeldonDeployment", {"a": {"spec": pod(env=env)["spec"]}})


def mounting_the_token(is_enabled):
    spec = pod(volumeMounts=[{"name": "ray-token", "mountPath": "/token"}])["spec"]
    auth = {"mode": "token", "enableK8sTokenAuth": is_enabled}
    cluster = {"rayVersion": "2.56.0", "authOptions": auth, "headGroupSpec": {"template": {"spec": spec}}}
    return resource("ray.io/v1", "RayCluster", cluster)


def latest_volcano(policy):
    return [
        as_server(pod(image=f"volcanosh/{name}:latest", imagePullPolicy=policy)) | {"metadata": {"name": name}}
        for name in ("vc-scheduler", "vc-controller-manager")
    ]


def mini_cluster(key):
    return resource("flux-framework.org/v1alpha2", "MiniCluster", {"containers": [{"image": "a:1", key: {"pre": "a"}}]})


def webhook_served_by(role):
    hook, service, server = (yaml.safe_load(bases()[name]) for name in ("webhook", "webhook-service", "webhook-server"))
    service["spec"]["selector"]["role"] = role
    return [hook, service, server]


def reading_the_index(name):
    spec = pod(command=["torchrun", "--nnodes=2", f"--node_rank=$({name})", "a.py"])["spec"]
    return resource("batch/v1", "Job", {"parallelism": 2, "template": {"spec": spec | {"restartPolicy": "Never"}}})


ONE_GPU = {"nvidia.com/gpu": 1}
EIGHT_GPUS = {"limits": {"nvidia.com/gpu": 8}}
SOUND_AND_WRONG = {
    "broken-script-line": (running('A="--a 1 \\ --b 2"\ntorchrun a.py $A'), running("torchrun a.py --a 1 \\ --b 2")),
    "unresolved-jobset-address": (in_subdomain("bert-node-0-0.bert"), in_subdomain("old-node-0-0.bert")),
    "missing-shm": (pod(image="ubuntu", resources=EIGHT_GPUS), pod(image="ubuntu", args=["./a"], resources=EIGHT_GPUS)),
    "unexpanded-variable": (with_variable("MASTER_ADDR"), with_variable("STORE")),
    "command-without-program": (worker(command=["sh", "-c"], args="{{ args }}"), worker(command=["sh", "-c"])),
    "memory-volume-above-limit": (with_large_shm(), with_large_shm(**{"nvidia.com/gpu": 1})),
    "missing-image": (pod(image=" ", annotations={"image.openshift.io/triggers": "[]"}), pod(image=" ")),
    "invalid-image": (pod(image="/images/train.sif"), pod(image="/images/train")),
    "mount-without-volume": (prometheus("tls"), prometheus("other")),
    "namespace-without-collector": (
        search_in_a_namespace(resource("kubeflow.org/v1", "Profile", {})),
        search_in_a_namespace(),
    ),
    "unserved-api": (early_runtime("v2alpha1"), early_runtime("v1")),
    "missing-shm only-prints": (inline_python("os"), inline_python("os, torch")),
    "missing-shm few-workers": (pod(args=["--num_workers=2"]), pod(args=["--num_workers=3"])),
    "missing-shm gaudi": (pod(resources={"limits": {"habana.ai/gaudi": 8}}), pod(resources=EIGHT_GPUS)),
    "unusable-shm": (with_scratch_at("/shim"), with_scratch_at("/shm")),
    "memory-volume-above-limit server": (as_server(with_large_shm(**ONE_GPU)), with_large_shm(**ONE_GPU)),
    "claim-not-shareable": (sharing_a_disk("500m"), sharing_a_disk("4")),
    "role-grants-nothing": (granting_jobs_in("training.kubedl.io"), granting_jobs_in("kubeflow.io")),
    "device-without-limit": (on_gke("create-auto"), on_gke("create")),
    "mount-without-volume ray-token": (mounting_the_token(True), mounting_the_token(False)),
    "mixed-volcano-versions": (latest_volcano("Always"), latest_volcano("IfNotPresent")),
    "unknown-field plural": (mini_cluster("commands"), mini_cluster("comand")),
    "webhook-without-pods": (webhook_served_by("leader"), webhook_served_by("server")),
    "hidden-failure": (running("hyperpodrun a.py | tee log"), running("torchrun a.py | tee log")),
    "variable-not-injected": (reading_the_index("JOB_COMPLETION_INDEX"), reading_the_index("RANK")),
    "unknown-field protobuf": (seldon("localObjectReference"), seldon("secret")),
}


@pytest.mark.parametrize("case", SOUND_AND_WRONG)
def test_a_sound_manifest_that_resembles_a_mistake(case):
    reported = [{found.rule for found in lint(twin) if str(found.severity) != "info"} for twin in SOUND_AND_WRONG[case]]
    assert [case.partition(" ")[0] in rules for rules in reported] == [False, True]


@pytest.mark.parametrize(("tag", "severity"), [("1", "warning"), ("2", "error")])
def test_an_unmatched_image_is_an_error_only_if_it_would_change(tag, severity):
    overlay = {"resources": ["pod.yaml"], "images": [{"name": "a", "newTag": tag}]}
    found = lint({"kustomization.yaml": overlay, "pod.yaml": pod(image="example.com/a:1")})
    assert [str(finding.severity) for finding in found if finding.rule == "image-matches-nothing"] == [severity]
