"""Pods and jobs inside kinds that have no schema here, and how such kinds and those that never end are delivered."""

import pytest
import yaml

from support.linting import lint, viewed
from support.planning import URL, Repo, application, manifest, pod, torch_job
from support.repos import write


def container(**keys):
    return {"name": "main", "image": "train:1", **keys}


def vendor(template=None, kind="VendorJob", **spec):
    spec = spec or {"workers": {"replicas": 16, "template": template or pod()}}
    return manifest("example.com/v1", kind, "bert", spec)


def holding(*containers, **spec):
    return vendor({"spec": {"containers": list(containers), **spec}})


def master(name="bert", replicas=1, **spec):
    template = {"spec": {"containers": [container(name="pytorch")]}}
    role = {"replicas": replicas, "restartPolicy": "Never", "template": template}
    return manifest("kubeflow.org/v1", "PyTorchJob", name, {"pytorchReplicaSpecs": {"Master": role}, **spec})


def wrapper(*resources, **metadata):
    spec = {"components": [{"template": resource} for resource in resources]}
    return manifest("workload.codeflare.dev/v1beta2", "AppWrapper", "wrapped", spec, **metadata)


def workflow(kind="Workflow", spec=None, **template):
    return manifest("argoproj.io/v1alpha1", kind, "steps", {"templates": [{"name": "a", **template}], **(spec or {})})


def ray_cluster(image="train:1", **spec):
    head = {"rayStartParams": {}, "template": pod(image)}
    return manifest("ray.io/v1", "RayCluster", "lab", {"headGroupSpec": head, **spec})


def groups(image="train:1", replicas=2):
    spec = {"replicas": replicas, "leaderWorkerTemplate": {"size": 4, "workerTemplate": pod(image)}}
    return manifest("leaderworkerset.x-k8s.io/v1", "LeaderWorkerSet", "rollout", spec)


ABOVE = {"resources": {"requests": {"cpu": 2}, "limits": {"cpu": 1}}}
MOUNTED = {"volumeMounts": [{"name": "data", "mountPath": "/data"}]}
PATTERN = {"spec": {"containers": [{"name": "main", "resources": {"limits": {"memory": "?*"}}}]}}
CASES = {
    "whole": (vendor(), []),
    "image-from-the-operator": (holding({"name": "main", **MOUNTED}), []),
    "probe-from-the-operator": (holding(container(readinessProbe={"periodSeconds": 3})), []),
    "fields-of-the-vendor": (holding(container(), containerConcurrency=1, timeoutSeconds=3), []),
    "inline-with-own-fields": (vendor(predictor={"minReplicas": 1, "containers": [container(hotUpgrade=True)]}), []),
    "claim-elsewhere": (
        vendor(template=None, podTemplate={"spec": {"containers": [container(**MOUNTED)]}}, volumes=[{"name": "data"}]),
        [],
    ),
    "pattern-of-a-policy": (vendor(rules=[{"validate": {"pattern": PATTERN}}]), []),
    "criteria-of-an-allowlist": (
        vendor(matchingCriteria={"containers": [container(**MOUNTED)], "volumes": [{"name": "data"}]}),
        [],
    ),
    "pod-rule": (holding(container(**ABOVE)), ["error request-above-limit"]),
    "pod-rule-inline": (vendor(predictor={"containers": [container(**ABOVE)]}), ["error request-above-limit"]),
    "mount": (holding(container(**MOUNTED)), ["warning mount-without-volume"]),
    "typo-in-a-container": (holding(container(resourses={})), ["error unknown-field"]),
    "typo-in-the-spec": (holding(container(), nodeSelecter={"a": "b"}), ["error unknown-field"]),
    "typo-in-containers": (vendor({"spec": {"contianers": [container()]}}), ["error unknown-field"]),
    "typo-inline": (vendor(predictor={"containers": [container(comand=["a"])]}), ["error unknown-field"]),
    "single": (vendor(custom={"container": container(hotUpgrade=True)}), []),
    "single-pod-rule": (vendor(pod={"mainContainer": container(**ABOVE)}), ["error request-above-limit"]),
    "single-typo": (vendor(pod={"mainContainer": {"imagee": "train:1"}}), ["error unknown-field"]),
    "wrong-type": (holding(container(args="a")), ["error wrong-type"]),
    "wrapped": (wrapper(master(), labels={"kueue.x-k8s.io/queue-name": "team"}), []),
    "wrapped-job-rule": (wrapper(master("3b")), ["error invalid-job-name"]),
    "wrapped-typo": (wrapper(master(runPolicy={"backofLimit": 1})), ["error unknown-field"]),
    "wrapped-type": (wrapper(master(replicas="one")), ["error wrong-type"]),
    "step": (workflow(script=container(image="{{inputs.parameters.image}}", source="print(1)")), []),
    "step-mounts-a-claim": (
        workflow(container=container(**MOUNTED), spec={"volumeClaimTemplates": [{"metadata": {"name": "data"}}]}),
        [],
    ),
    "set-mounts-shared-memory": (
        workflow(
            containerSet={
                "volumeMounts": [{"name": "shm", "mountPath": "/dev/shm"}],
                "containers": [container(resources={"limits": {"nvidia.com/gpu": 8}})],
            }
        ),
        [],
    ),
    "step-pod-rule": (workflow(container=container(**ABOVE)), ["error request-above-limit"]),
    "step-value": (workflow(container=container(imagePullPolicy="always")), ["error invalid-pod-value"]),
    "step-needs-shared-memory": (
        workflow(container=container(command=["python", "train.py"], resources={"limits": {"nvidia.com/gpu": 8}})),
        ["warning missing-shm"],
    ),
    "step-typo": (workflow("WorkflowTemplate", container=container(comand=["a"])), ["error unknown-field"]),
    "patch-is-partial": (
        workflow(resource={"action": "patch", "manifest": "{apiVersion: batch/v1, kind: Job, spec: {x: 1}}"}),
        [],
    ),
}


@pytest.mark.parametrize(("content", "expected"), CASES.values(), ids=CASES)
def test_findings(content, expected):
    assert [f"{found.severity} {found.rule}" for found in lint(content)] == expected


CREATING = """\
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {generateName: train-}
spec:
  templates:
    - name: train
      resource:
        action: create
        manifest: |
          apiVersion: kubeflow.org/v1
          kind: PyTorchJob
          metadata:
            name: {{workflow.name}}-job
          spec:
            pytorchReplicaSpecs:
              Master:
                replicas: {{inputs.parameters.masters}}
                restartPolicy: Never
                template:
                  spec:
                    containers:
                      - {name: pytorch, image: {{inputs.parameters.image}}:1, comand: [python, train.py]}
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_resource_template_is_read_with_its_tags_unknown(line_end):
    [found] = lint({"flow.yaml": CREATING.replace("\n", line_end)})
    assert (found.rule, found.at.span.line) == ("unknown-field", 22)


def test_a_manifest_that_cannot_be_read_is_named(cli, tmp_path):
    write(tmp_path, {"flow.yaml": workflow(resource={"action": "create", "manifest": "{{inputs.parameters.job}}"})})
    assert "cannot be read until it is filled in" in cli("check", "--format", "json", cwd=tmp_path).stdout


@pytest.mark.parametrize(
    ("content", "is_workload", "is_training"),
    [
        (manifest("v1", "ConfigMap", "a", {}), False, False),
        (vendor(color="red"), False, False),
        (holding(container()), True, False),
        (manifest("apps/v1", "Deployment", "a", {"template": pod()}), True, False),
        (manifest("batch/v1", "Job", "a", {"template": pod(gpus=0)}), True, False),
        (manifest("batch/v1", "Job", "a", {"template": pod()}), True, True),
        (vendor(), True, True),
        (torch_job(gpus=0), True, True),
        (wrapper(torch_job()), True, True),
    ],
)
def test_tells_workloads_and_training(content, is_workload, is_training):
    found = viewed(content)
    assert (found.is_workload, found.is_training) == (is_workload, is_training)


def generated(cli, root, resource):
    config = {"trainlint.yaml": {"argocd": {"repo": URL}}}
    write(
        root, config | {"overlays/a/job.yaml": resource, "overlays/a/kustomization.yaml": {"resources": ["job.yaml"]}}
    )
    assert cli("argocd", cwd=root).exit_code == 0
    [app] = (root / "argocd/applications").iterdir()
    return yaml.safe_load(app.read_text()), yaml.safe_load((root / "argocd/settings/argocd-cm.yaml").read_text())[
        "data"
    ]


@pytest.mark.parametrize(("resource", "prunes"), [(vendor(color="red"), True), (vendor(), False)])
def test_an_unknown_kind_with_pods_is_not_pruned(cli, tmp_path, resource, prunes):
    app, settings = generated(cli, tmp_path, resource)
    assert bool(app["spec"]["syncPolicy"]["automated"].get("prune")) == prunes
    assert not any("ray.io" in key for key in settings)


def test_a_newer_kind_gets_its_health_check_where_it_is_used(cli, tmp_path):
    _, settings = generated(cli, tmp_path, ray_cluster())
    assert [key for key in settings if ".health.ray" in key] == ["resource.customizations.health.ray.io_RayCluster"]


RECREATED = {"upgradeStrategy": {"type": "Recreate"}}


@pytest.mark.needs("git")
@pytest.mark.parametrize(
    ("before", "after", "action", "gpus"),
    [
        pytest.param(vendor(), None, "kill", 16, id="unknown-kind"),
        pytest.param(wrapper(torch_job(), torch_job("second")), None, "kill", 4, id="appwrapper"),
        pytest.param(workflow(container=container()), None, "kill", None, id="workflow"),
        pytest.param(groups(), groups("train:2"), "kill", 8, id="rolling-update"),
        pytest.param(groups(), groups(replicas=3), "update", 12, id="one-more-group"),
        pytest.param(ray_cluster(), ray_cluster("train:2"), "update", 1, id="ray-keeps-its-pods"),
        pytest.param(ray_cluster(**RECREATED), ray_cluster("train:2", **RECREATED), "kill", 1, id="ray-recreates"),
    ],
)
def test_plan(cli, tmp_path, before, after, action, gpus):
    files = {"app.yaml": application(), "jobs/job.yaml": before, "jobs/other.yaml": torch_job("other")}
    [effect] = Repo(tmp_path, cli).commit(files).edit({"jobs/job.yaml": after}).plan("HEAD")["effects"]
    assert (effect["action"], effect["gpus"]) == (action, gpus)


@pytest.mark.parametrize(
    ("script", "trains"),
    [
        ("pip install deepspeed peft; jupyter lab", False),
        ("torchrun --nnodes=2 api_server.py", False),
        ("MASTER_ADDR=a-0.a vllm serve llama", False),
        ("deepspeed a.py", True),
        ("deepspeed --no_ssh a", True),
        ("torchrun observer.py", True),
        ("vllm serve judge & torchrun train.py", True),
    ],
)
def test_a_stateful_set_trains_only_if_it_starts_ranks_that_do_not_serve(script, trains):
    container = {"name": "main", "command": ["sh", "-c", script], "resources": {"limits": {"nvidia.com/gpu": 2}}}
    spec = {"template": {"spec": {"containers": [container]}}}
    assert viewed({"apiVersion": "apps/v1", "kind": "StatefulSet", "spec": spec}).is_training is trains
