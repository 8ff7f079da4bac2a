"""Volcano's and Kueue's resources as data, and what their rules say about them."""

from support.tables import verdicts_of

GPU = "nvidia.com/gpu"
COMPLETE = {"event": "TaskCompleted", "action": "CompleteJob"}
RESTART = {"event": "PodFailed", "action": "RestartJob"}
QUEUE_LABEL = "kueue.x-k8s.io/queue-name"


def template(script=None, gpus=0, env=None, container=None, annotations=None, labels=None, **pod):
    main = {"name": "main", "image": "train:1.0", **(container or {})}
    if script:
        main["command"] = ["sh", "-c", script] if isinstance(script, str) else script
    if gpus:
        main["resources"] = {"limits": {GPU: gpus}}
    if env:
        main["env"] = [{"name": name, "value": value} for name, value in env.items()]
    spec = {"restartPolicy": "Never", "containers": [main], **pod}
    return {"metadata": {"annotations": annotations or {}, "labels": labels or {}}, "spec": spec}


def task(name="worker", replicas=2, pod=None, **fields):
    return {"name": name, "replicas": replicas, "template": pod or template(), **fields}


def resource(api_version, kind, name, spec, **metadata):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name, **metadata}, "spec": spec}


def volcano_job(*tasks, name="bert", **spec):
    spec = {"tasks": list(tasks or [task()]), "policies": [RESTART], **spec}
    return resource("batch.volcano.sh/v1alpha1", "Job", name, spec, namespace="ml")


def volcano_queue(name="default", **spec):
    return resource("scheduling.volcano.sh/v1beta1", "Queue", name, spec)


def pytorch_job(workers=3, pod=None, policy=None, labels=None, **spec):
    roles = {"Master": 1, "Worker": workers}
    spec["pytorchReplicaSpecs"] = {role: {"replicas": n, "template": pod or template()} for role, n in roles.items()}
    spec["runPolicy"] = {"schedulingPolicy": policy}
    return resource("kubeflow.org/v1", "PyTorchJob", "bert", spec, namespace="ml", labels=labels or {})


def batch_job(pods=2, pod=None, **metadata):
    spec = {"parallelism": pods, "template": pod or template(gpus=1)}
    return resource("batch/v1", "Job", "bert", spec, **{"namespace": "ml", **metadata})


verdicts = verdicts_of("volcano", "gangs", "kueue")
