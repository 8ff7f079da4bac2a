"""TrainJobs, runtimes and JobSets for tests."""

STEP = "trainer.kubeflow.org/trainjob-ancestor-step"


def resource(kind, name, spec, api_version="trainer.kubeflow.org/v1alpha1"):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, "spec": spec}


def replicated(name="node", step="trainer", container=None, pod=None, job=None, **fields):
    containers = [{"name": "node", "image": "train:1.0", **(container or {})}]
    template = {"spec": {**(job or {}), "template": {"spec": {"containers": containers, **(pod or {})}}}}
    return {"name": name, **fields, "template": ({"metadata": {"labels": {STEP: step}}} if step else {}) | template}


def runtime(policy=None, *jobs, kind="ClusterTrainingRuntime", gang=None, **jobset):
    spec = {"template": {"spec": {**jobset, "replicatedJobs": list(jobs) or [replicated()]}}}
    spec |= {key: value for key, value in (("mlPolicy", policy), ("podGroupPolicy", gang)) if value}
    return resource(kind, "custom", spec)


def torch(*jobs, **jobset):
    return runtime({"torch": {}}, *jobs, **jobset)


def mpi(*jobs, as_node=True, nodes=1, **jobset):
    jobs = jobs or (replicated(step=None), replicated("launcher"))
    jobset = {"successPolicy": {"operator": "All", "targetReplicatedJobs": ["launcher"]}} | jobset
    return runtime({"numNodes": nodes, "mpi": {"runLauncherAsNode": as_node}}, *jobs, **jobset)


def trainjob(on="custom", name="sft", spec=None, **trainer):
    reference = {"name": on} if isinstance(on, str) else on
    return resource(
        "TrainJob", name, {"runtimeRef": reference, **({"trainer": trainer} if trainer else {}), **(spec or {})}
    )


def jobset(*jobs, name="sft", **spec):
    spec["replicatedJobs"] = list(jobs) or [replicated(step=None)]
    return resource("JobSet", name, spec, "jobset.x-k8s.io/v1alpha2")


def gpus(count=1, **others):
    return {"limits": {"nvidia.com/gpu": count, **others}}
