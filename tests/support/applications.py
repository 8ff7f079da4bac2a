"""Argo CD objects, and jobs for them to deliver."""

REPO = "https://git.example.com/ml/training.git"
SERVER = "https://kubernetes.default.svc"


def argo(kind, name, spec, **metadata):
    metadata = {"name": name, "namespace": "argocd", **metadata}
    return {"apiVersion": "argoproj.io/v1alpha1", "kind": kind, "metadata": metadata, "spec": spec}


def application_spec(path="jobs", namespace="ml", **spec):
    source, destination = {"repoURL": REPO, "path": path}, {"server": SERVER, "namespace": namespace}
    return {"project": "ml", "source": source, "destination": destination, **spec}


def application(name="bert", **spec):
    return argo("Application", name, application_spec(**spec))


def application_set(generators, name="{{path.basename}}", path="{{path}}", **spec):
    template = {"metadata": {"name": name}, "spec": application_spec(path)}
    return argo("ApplicationSet", "training", {"generators": generators, "template": template, **spec})


def folders(pattern):
    return [{"git": {"repoURL": REPO, "revision": "HEAD", "directories": [{"path": pattern}]}}]


def app_project(**spec):
    return argo("AppProject", "ml", {"sourceRepos": ["*"], "destinations": [{"server": "*", "namespace": "*"}], **spec})


def argocd_cm(data):
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "argocd-cm"}, "data": data}


def pytorch_job(name="bert", run_policy=None, pod=None, **metadata):
    template = {"spec": {"containers": [{"name": "pytorch", "image": "train:1.0"}], **(pod or {})}}
    spec = {
        "runPolicy": {"cleanPodPolicy": "Running", "backoffLimit": 3, **(run_policy or {})},
        "pytorchReplicaSpecs": {"Master": {"replicas": 1, "restartPolicy": "OnFailure", "template": template}},
    }
    return {"apiVersion": "kubeflow.org/v1", "kind": "PyTorchJob", "metadata": {"name": name, **metadata}, "spec": spec}


def volcano_queue(name="research", **metadata):
    metadata = {"name": name, **metadata}
    return {"apiVersion": "scheduling.volcano.sh/v1beta1", "kind": "Queue", "metadata": metadata, "spec": {"weight": 1}}
