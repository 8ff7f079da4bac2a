"""Tables for the rules on hooks, waves and charts that hold up an install."""

import pytest

from support.tables import rule_table
from trainlint.lint.examples import filled_in

with_helm = pytest.mark.needs("helm")
CHART = "{apiVersion: v2, name: bert, version: 1.0.0}"
PRE_SYNC = "argocd.argoproj.io/hook: PreSync"
EARLY = 'argocd.argoproj.io/sync-wave: "-1"'


def joined(*documents):
    return "---\n".join(filled_in(f"{document}\n") for document in documents)


def synced(*documents, spec="{project: default}"):
    return {"app.yaml": joined(f"# base: application\nspec: {spec}"), "jobs/job.yaml": joined(*documents)}


def released(*documents, spec="{interval: 10m}"):
    release = joined(f"# base: helm-release\nspec: {spec}")
    return {"flux.yaml": release, "chart/Chart.yaml": CHART, "chart/templates/job.yaml": joined(*documents)}


def job(annotations="", spec="{backoffLimit: 1}", labels=""):
    return f"# base: batch-job\nmetadata: {{annotations: {{{annotations}}}, labels: {{{labels}}}}}\nspec: {spec}"


def claim(annotations):
    metadata = f"{{name: out, annotations: {{{annotations}}}}}"
    spec = "{accessModes: [ReadWriteMany], resources: {requests: {storage: 1Ti}}}"
    return f"apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {metadata}\nspec: {spec}"


MOUNTS = "{template: {spec: {volumes: [{name: out, persistentVolumeClaim: {claimName: out}}]}}}"
USER = job(spec=MOUNTS)
ARGO_HOOK, HELM_HOOK = (f'warning annotations["{tool}/hook"]' for tool in ("argocd.argoproj.io", "helm.sh"))
test_claim_as_hook = with_helm(
    rule_table(
        "claim-as-hook",
        only_a_wave=(synced(claim(EARLY), USER), ""),
        scratch_of_a_hook=(synced(claim(PRE_SYNC), job(PRE_SYNC, MOUNTS)), ""),
        skipped=(synced(claim("argocd.argoproj.io/hook: Skip"), USER), ""),
        other_policy=(synced(claim(f"{PRE_SYNC}, argocd.argoproj.io/hook-delete-policy: HookFailed"), USER), ""),
        helm_installs_once=(released(claim("helm.sh/hook: pre-install"), USER), ""),
        argo=(synced(claim(PRE_SYNC), USER), ARGO_HOOK),
        argo_installs_each_time=(synced(claim("helm.sh/hook: pre-install"), USER), HELM_HOOK),
        helm_upgrades=(released(claim("helm.sh/hook: 'pre-install,pre-upgrade'"), USER), HELM_HOOK),
    )
)

SUSPENDED = "{suspend: true}"
test_suspended_hook = with_helm(
    rule_table(
        "suspended-hook",
        paused_job=(synced(job(spec=SUSPENDED)), ""),
        queued=(synced(job(PRE_SYNC, SUSPENDED, "kueue.x-k8s.io/queue-name: team")), ""),
        hook_of_another_tool=(released(job(PRE_SYNC, SUSPENDED)), ""),
        argo=(synced(job(PRE_SYNC, SUSPENDED)), "warning spec.suspend"),
        helm=(released(job("helm.sh/hook: pre-install", SUSPENDED)), "warning spec.suspend"),
    )
)

TRAINS = "{template: {spec: {containers: [{args: [--out=/out/model.bin], resources: {limits: {nvidia.com/gpu: 1}}}]}}}"
BEFORE, AFTER = (job(f"helm.sh/hook: {time}-install", TRAINS) for time in ("pre", "post"))
NO_WAIT = "{install: {disableWait: true}}"
test_hook_outlasts_timeout = with_helm(
    rule_table(
        "health-check-outlasted",
        long_enough=(released(BEFORE, spec="{timeout: 7h}"), ""),
        chore=(released(job("helm.sh/hook: pre-install")), ""),
        a_test=(released(job("helm.sh/hook: test", TRAINS)), ""),
        hooks_off=(released(BEFORE, spec="{install: {disableHooks: true}}"), ""),
        default=(released(BEFORE), "warning spec.timeout"),
        hooks_are_always_awaited=(released(BEFORE, spec=NO_WAIT), "warning spec.timeout"),
    )
)


def server(script):
    return f"""apiVersion: apps/v1
kind: Deployment
metadata: {{name: serve}}
spec:
  selector: {{matchLabels: {{app: serve}}}}
  template:
    metadata: {{labels: {{app: serve}}}}
    spec:
      initContainers:
        - name: first
          image: tools:1.0
          command: [sh, -c, "{script}"]
          volumeMounts: [{{name: out, mountPath: /out}}]
      containers: [{{name: main, image: "serve:1.0"}}]
      volumes: [{{name: out, persistentVolumeClaim: {{claimName: out}}}}]"""


FOR_FILE = server("until test -f /out/model.bin; do sleep 1; done")
WAITS = "warning install.disableWait"
test_pod_waits_for_later_hook = with_helm(
    rule_table(
        "pod-waits-for-later-hook",
        earlier_hook=(released(BEFORE, FOR_FILE), ""),
        flux_does_not_wait=(released(AFTER, FOR_FILE, spec=NO_WAIT), ""),
        another_file=(released(AFTER, server("until test -f /out/model; do sleep 1; done")), ""),
        until_it_is_gone=(released(AFTER, server("while [ -f /out/model.bin ]; do sleep 1; done")), ""),
        another_job=(released(AFTER, server("kubectl wait --for=condition=complete job/bert-2")), ""),
        file=(released(AFTER, FOR_FILE), WAITS),
        negated_test=(released(AFTER, server("while [ ! -s /out/model.bin ]; do sleep 1; done")), WAITS),
        job_under_argo=(synced(AFTER, server("kubectl wait --for=condition=complete job/bert")), HELM_HOOK),
    )
)

PROFILE = "apiVersion: kubeflow.org/v1\nkind: Profile\nmetadata: {name: ml}\nspec: {owner: {kind: User, name: a}}"


def settings(annotations, namespace="ml"):
    return f"# base: config-map\nmetadata: {{namespace: {namespace}, annotations: {{{annotations}}}}}"


test_namespace_synced_late = rule_table(
    "namespace-synced-late",
    same_wave=(synced(PROFILE, settings("")), ""),
    other_namespace=(synced(PROFILE, settings(EARLY, "kubeflow")), ""),
    own_namespace=(synced(PROFILE, settings(EARLY), "{apiVersion: v1, kind: Namespace, metadata: {name: ml}}"), ""),
    argo_creates_it=(synced(PROFILE, settings(EARLY), spec="{syncPolicy: {syncOptions: [CreateNamespace=true]}}"), ""),
    wave=(synced(PROFILE, settings(EARLY)), 'warning annotations["argocd.argoproj.io/sync-wave"]'),
    hook=(synced(PROFILE, settings(PRE_SYNC)), ARGO_HOOK),
)


def inflated(metadata="{name: bert}", config_map="other", namespace="namespace: ml", has_application=False):
    pod = f"{{template: {{spec: {{volumes: [{{name: settings, configMap: {{name: {config_map}}}}}]}}}}}}"
    kustomization = f"{namespace}\nhelmCharts: [{{name: bert}}]\nconfigMapGenerator: [{{name: settings}}]\n"
    return {
        "jobs/kustomization.yaml": kustomization,
        "jobs/charts/bert/Chart.yaml": CHART,
        "jobs/charts/bert/templates/job.yaml": joined(f"# base: batch-job\nmetadata: {metadata}\nspec: {pod}"),
    } | ({"app.yaml": synced()["app.yaml"]} if has_application else {})


test_namespace_skips_chart = with_helm(
    rule_table(
        "namespace-skips-chart",
        no_namespace=(inflated(namespace=""), ""),
        written=(inflated('{namespace: "{{ .Release.Namespace }}"}', "settings"), ""),
        destination_is_the_same=(inflated(has_application=True), ""),
        older_kustomize=(inflated(config_map="settings", has_application=True), "", {"argo-cd": "3.2"}),
        applied_by_hand=(inflated(), "warning metadata.name"),
        hash_is_lost=(inflated(config_map="settings", has_application=True), "warning metadata.name"),
    )
)
