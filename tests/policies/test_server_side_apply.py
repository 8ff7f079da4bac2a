"""Defaults that Argo CD takes for drift under a server-side apply. The legal cases come first."""

from controllers.merges.kinds import SAMPLES
from support.applications import application
from support.tables import rule_table

KINDS = {name: sample for group in SAMPLES.values() for name, sample in group.items()}
SERVER_SIDE = {"syncOptions": ["ServerSideApply=true"]}
OPTION = "warning syncPolicy.syncOptions"
BOUNDS = [(f"/spec/workerGroupSpecs/0/{key}", 1) for key in ("minReplicas", "maxReplicas", "numOfHosts")]
IGNORED = [{"group": "ray.io", "kind": "RayCluster", "jsonPointers": ["/spec/workerGroupSpecs"]}]
PARAMETERS = {
    "apiVersion": "v1",
    "kind": "ConfigMap",
    "metadata": {"name": "argocd-cmd-params-cm"},
    "data": {"controller.diff.server.side": "true"},
}


def delivered(kind, *edits, policy=SERVER_SIDE, annotations=None, **settings):
    delivering = application(syncPolicy=policy, **settings)
    delivering["metadata"]["annotations"] = annotations or {}
    return {"app.yaml": delivering, "jobs/job.yaml": KINDS[kind].named("bert", *edits)}


def annotated(key, value):
    return "/metadata/annotations", {f"argocd.argoproj.io/{key}": value}


test_server_side_apply_drifts = rule_table(
    "server-side-apply-drifts",
    client_side=(delivered("raycluster", policy={}), ""),
    other_kind=(delivered("pytorch"), ""),
    no_workers=(delivered("raycluster", ("/spec/workerGroupSpecs", [])), ""),
    all_written=(delivered("raycluster", *BOUNDS), "", {"kuberay": "1.6"}),
    old_katib=(delivered("experiment"), "", {"katib": "0.17"}),
    hook=(delivered("rayjob", annotated("hook", "Sync")), ""),
    switched_off=(delivered("rayjob", annotated("sync-options", "ServerSideApply=false")), ""),
    replaced=(delivered("rayjob", annotated("sync-options", "Replace=true")), ""),
    ignored=(delivered("raycluster", ignoreDifferences=IGNORED), ""),
    server_side_diff=(
        delivered("rayjob", annotations={"argocd.argoproj.io/compare-options": "ServerSideDiff=true"}),
        "",
    ),
    server_side_diff_for_all=(delivered("rayjob") | {"argocd/parameters.yaml": PARAMETERS}, ""),
    ray_cluster=(delivered("raycluster"), OPTION),
    ray_job=(delivered("rayjob"), OPTION),
    newer_default=(delivered("raycluster", *BOUNDS), OPTION, {"kuberay": "1.7"}),
    experiment=(delivered("experiment"), OPTION),
    own_option=(
        delivered("rayjob", annotated("sync-options", "ServerSideApply=true"), policy={}),
        'warning annotations["argocd.argoproj.io/sync-options"]',
    ),
)
