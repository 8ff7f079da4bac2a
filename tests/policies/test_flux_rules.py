"""The rules for what Flux delivers."""

import pytest

from support.flux import CHART, batch_job, git_repository, helm_release, kustomization, markers, queue
from support.linting import fixed, lint
from support.planning import manifest, options, pod, torch_job, volcano_job
from support.tables import reported, rule_table

KNOWN = {"postBuild": {"substitute": {"BUCKET": "ml", "EPOCHS": "8"}}}
UNKNOWN = {"postBuild": {"substituteFrom": [{"kind": "Secret", "name": "settings"}]}}
QUEUED = {"labels": {"kueue.x-k8s.io/queue-name": "team"}}
CHECKED = {"apiVersion": "kubeflow.org/v1", "kind": "PyTorchJob", "name": "bert", "namespace": "ml"}
EXPRESSIONS = [{"apiVersion": "kubeflow.org/v1", "kind": "PyTorchJob", "current": "true"}]
TTL = {"ttlSecondsAfterFinished": 60}


def repo(job, **spec):
    return {"flux.yaml": kustomization(**spec), "jobs/job.yaml": job}


def script(text, env=(), **metadata):
    variables = [{"name": name, "value": value} for name, value in dict(env).items()]
    return batch_job(container={"command": ["bash", "-c", text], "env": variables}, **metadata)


def with_flavor(job, **flavor):
    quota = {"name": "h100", "resources": [{"name": "nvidia.com/gpu", "nominalQuota": 8}]}
    groups = [{"coveredResources": ["nvidia.com/gpu"], "flavors": [quota]}]
    version = "kueue.x-k8s.io/v1beta2"
    return repo(job) | {
        "flavor.yaml": manifest(version, "ResourceFlavor", "h100", flavor),
        "pool.yaml": manifest(version, "ClusterQueue", "pool", {"namespaceSelector": {}, "resourceGroups": groups}),
        "team.yaml": manifest(version, "LocalQueue", "team", {"clusterQueue": "pool"}, namespace="ml"),
    }


def placed(annotations=None, **fields):
    return batch_job(spec={"template": pod(**fields)}, annotations=annotations or {}, **QUEUED)


test_ttl = rule_table(
    "flux-ttl-reruns-job",
    never_applied=(repo(batch_job(spec=TTL, annotations=markers(reconcile="disabled"))), ""),
    suspended=(repo(batch_job(spec=TTL), suspend=True), "warning spec.ttlSecondsAfterFinished"),
    chore=(repo(batch_job(spec=TTL, gpus=0)), "warning spec.ttlSecondsAfterFinished"),
    only_created=(
        repo(torch_job(run_policy=TTL, annotations=markers(ssa="IfNotPresent"))),
        "error runPolicy.ttlSecondsAfterFinished",
    ),
)
test_eaten_variable = rule_table(
    "substitution-eats-variable",
    no_post_build=(repo(script("echo ${HOSTNAME}")), ""),
    escaped=(repo(script("echo $${HOSTNAME} $HOSTNAME ${BUCKET}"), **KNOWN), ""),
    opted_out=(repo(script("echo ${HOSTNAME}", labels=markers(substitute="disabled")), **KNOWN), ""),
    may_be_defined=(repo(script("echo ${REGION}; ZONE=${ZONE}"), **UNKNOWN), ""),
    passed_on=(repo(script("echo ${REGION}", {"REGION": "${REGION}"}), **UNKNOWN), ""),
    own_variable=(repo(script("echo ${LR}", {"LR": "x"}), **KNOWN), "error "),
    with_a_default=(repo(script("echo ${RANK:-0}"), **KNOWN), "error "),
    assigned=(repo(script("for shard in 1 2; do echo ${shard}; done"), **UNKNOWN), "warning "),
)
test_unknown_variable = rule_table(
    "unknown-substitution-variable",
    with_a_default=(repo(batch_job(image="train:${TAG:=1}"), **KNOWN), ""),
    may_be_defined=(repo(batch_job(image="train:${TAG}"), **UNKNOWN), ""),
    for_the_shell=(repo(script("$(RUN)", {"RUN": "ls ${FOLDER}"})), ""),
    no_variables=(repo(script("train", {"DATA": "s3://${BUCKET}"})), "warning env[0].value"),
    lenient=(repo(batch_job(image="train:${TAG}"), **KNOWN), "warning ", {"flux": "2.8"}),
    strict=(repo(batch_job(image="train:${TAG}"), **KNOWN), "error ", {"flux": "2.9"}),
)
SECRET = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "token", "namespace": "ml"}}
ENCRYPTED = SECRET | {"sops": {"version": "3.9.0"}}
test_missing_decryption = rule_table(
    "missing-decryption",
    plain=(repo(SECRET), ""),
    decrypted=(repo(ENCRYPTED, decryption={"provider": "sops"}), ""),
    left_encrypted=(
        repo(ENCRYPTED | {"metadata": SECRET["metadata"] | {"annotations": markers(decrypt="disabled")}}),
        "",
    ),
    forgotten=(repo(ENCRYPTED), "warning spec.decryption"),
)
test_invalid_substitution = rule_table(
    "invalid-substitution",
    escaped=(repo(script("echo $${a[@]}"), **KNOWN), ""),
    array=(repo(script("echo ${a[@]}"), **UNKNOWN), "error "),
    name=(repo(batch_job(), postBuild={"substitute": {"a-b": "c"}}), "error substitute.a-b"),
)
test_changed_type = rule_table(
    "substitution-changes-type",
    number_wanted=(repo(batch_job(spec={"backoffLimit": "${EPOCHS}"}), **KNOWN), ""),
    in_text=(repo(script("true", {"N": "n${EPOCHS}"}), **KNOWN), ""),
    alone=(repo(script("true", {"N": "${EPOCHS}"}), **KNOWN), "error env[0].value"),
)
test_force = rule_table(
    "force-restarts-job",
    chore=(repo(batch_job(gpus=0), force=True), ""),
    other_words=(repo(volcano_job(), force=True), ""),
    whole_folder=(repo(batch_job(), force=True), "warning spec.force"),
    chosen=(repo(batch_job(labels=markers(force="Enabled"))), 'info labels["kustomize.toolkit.fluxcd.io/force"]'),
)
test_kept_job = rule_table(
    "flux-prunes-kept-job",
    no_pruning=(repo(batch_job(annotations=options("Prune=false")), prune=False), ""),
    both=(repo(batch_job(annotations=options("Prune=false") | markers(prune="disabled"))), ""),
    argo_cd_alone=(
        repo(batch_job(annotations=options("Prune=false"))),
        'warning annotations["argocd.argoproj.io/sync-options"]',
    ),
)


def on_cpus(program, cores):
    return batch_job(gpus=0, container={"command": ["python", program], "resources": {"limits": {"cpu": cores}}})


test_outlasted = rule_table(
    "health-check-outlasted",
    large_chore=(repo(on_cpus("prepare_train_data.py", 8), wait=True), ""),
    not_named_as_training=(repo(on_cpus("constraints.py", 8), wait=True), ""),
    small_training=(repo(on_cpus("train.py", 1), wait=True), ""),
    training_on_cpus=(repo(on_cpus("train.py", 8), wait=True), "warning spec.wait"),
    chore=(repo(batch_job(gpus=0), wait=True), ""),
    long_timeout=(repo(batch_job(), wait=True, timeout="12h"), ""),
    early_deadline=(repo(batch_job(spec={"activeDeadlineSeconds": 300}), wait=True), ""),
    healthy_at_once=(repo(torch_job(), wait=True), ""),
    late_deadline=(repo(batch_job(spec={"activeDeadlineSeconds": 9000}), wait=True, timeout="2h"), "warning spec.wait"),
    named=(repo(torch_job(), healthChecks=[CHECKED], healthCheckExprs=EXPRESSIONS), "warning healthChecks[0].name"),
)
test_always_passes = rule_table(
    "health-check-always-passes",
    with_all_else=(repo(torch_job(), wait=True), ""),
    expression=(repo(torch_job(), healthChecks=[CHECKED], healthCheckExprs=EXPRESSIONS), ""),
    named=(repo(torch_job(), healthChecks=[CHECKED]), "warning healthChecks[0].name"),
)
test_admission = rule_table(
    "flux-undoes-admission",
    no_queue=(repo(batch_job(spec={"suspend": True})), ""),
    ignored=(repo(batch_job(spec={"suspend": True}, **QUEUED), ignore=[{"paths": ["/spec/suspend"]}]), ""),
    same_selector=(with_flavor(placed(nodeSelector={"gpu": "h100"}), nodeLabels={"gpu": "h100"}), ""),
    only_created=(with_flavor(placed(markers(ssa="IfNotPresent"), nodeSelector={"a": "b"}), nodeLabels={"c": "d"}), ""),
    suspended=(repo(batch_job(spec={"suspend": True}, **QUEUED)), "error spec.suspend"),
    selector=(with_flavor(placed(nodeSelector={"zone": "a"}), nodeLabels={"gpu": "h100"}), "warning spec.nodeSelector"),
)
test_path = rule_table(
    "missing-flux-path",
    source_unknown=(repo(batch_job(), path="./job"), ""),
    a_tag=(
        repo(batch_job())
        | {"other.yaml": kustomization("other", "./old"), "source.yaml": git_repository(ref={"tag": "v1"})},
        "",
    ),
    typo=(repo(batch_job()) | {"other.yaml": kustomization("other", "./job")}, "error spec.path"),
)
test_namespace = rule_table(
    "missing-target-namespace",
    own=(repo(batch_job(namespace="ml"), targetNamespace=None), ""),
    unknown_scope=(repo(manifest("example.com/v1", "Thing", "a", {}), targetNamespace=None), ""),
    none=(repo(batch_job(), targetNamespace=None), "error metadata.name"),
)
test_dependency = rule_table(
    "dependency-in-same-apply",
    apart=(repo(volcano_job(queue="research")) | {"queue.yaml": queue()}, ""),
    applied_first=(
        repo([queue(), volcano_job(queue="research")])
        | {"flags.yaml": "- --custom-apply-stage-kinds=scheduling.volcano.sh/Queue"},
        "",
    ),
    together=(repo([queue(), volcano_job(queue="research")]), "warning spec.queue"),
)
test_annotation = rule_table(
    "unknown-flux-annotation",
    any_case=(repo(batch_job(annotations=markers(prune="Disabled", ssa="merge"))), ""),
    means_the_default=(repo(batch_job(annotations=markers(prune="true", force="false"))), ""),
    value=(repo(batch_job(labels=markers(force="true"))), 'warning labels["kustomize.toolkit.fluxcd.io/force"]'),
    key=(repo(batch_job(labels=markers(prnue="disabled"))), 'warning labels["kustomize.toolkit.fluxcd.io/prnue"]'),
)
test_kept_config = rule_table(
    "flux-prunes-kept-config", no_config=(repo(batch_job(labels=markers(prune="disabled"))), "")
)
test_schema = rule_table(
    "unknown-field",
    in_its_release=(repo(batch_job(), deletionPolicy="Orphan"), "", {"flux": "2.5"}),
    before_it=(repo(batch_job(), deletionPolicy="Orphan"), "error spec.deletionPolicy", {"flux": "2.4"}),
    typo=(repo(batch_job(), postbuild={"substitute": {}}), "error spec.postbuild"),
)


def test_the_caret_and_the_fix_are_on_the_variable():
    text = (
        "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  run.sh: |\n    cd ${BUCKET}\n    echo ${RANK}\n"
    )
    (finding,) = lint(repo(text, **KNOWN))
    assert (finding.rule, finding.at.span.line, finding.at.span.column) == ("substitution-eats-variable", 7, 10)
    assert fixed(repo(text, **KNOWN)) == {"jobs/job.yaml": text.replace("${RANK}", "$${RANK}")}


def test_no_rule_of_argo_cd_speaks():
    job = volcano_job(max_retry=None, ttlSecondsAfterFinished=1)
    said = [f"{finding.rule} {finding.message}" for finding in lint(repo(job))]
    assert not [text for text in said if "Argo" in text or text.startswith("ttl-")]
    assert any(text.startswith("second-sync-refused") for text in said)


@pytest.mark.needs("helm")
@pytest.mark.parametrize(
    ("id", "spec", "expected"),
    [
        ("health-check-outlasted", {"install": {"disableWaitForJobs": True}}, ""),
        ("health-check-outlasted", {"install": {"remediation": {"retries": 3}}}, "error remediation.retries"),
        ("flux-ttl-reruns-job", {"values": {"ttl": 1}}, "warning spec.ttlSecondsAfterFinished"),
        ("job-as-helm-hook", {"values": {"annotations": {"helm.sh/hook": "post-install"}}}, ""),
    ],
)
def test_under_a_helm_release(id, spec, expected):
    assert reported(id, {**CHART, "flux.yaml": helm_release(**spec)}) == expected


def installing(chart, *others, **spec):
    source = {"chart": chart, "sourceRef": {"kind": "HelmRepository", "name": "charts"}}
    spec = {"interval": "10m", "chart": {"spec": source}, **spec}
    return [manifest("helm.toolkit.fluxcd.io/v2", "HelmRelease", "operator", spec), *others]


FLAVOR = manifest("kueue.x-k8s.io/v1beta2", "ResourceFlavor", "h100", {})
FLAVOR_CRD = manifest("apiextensions.k8s.io/v1", "CustomResourceDefinition", "flavors", {"group": "kueue.x-k8s.io"})
test_operator_in_same_apply = rule_table(
    "operator-in-same-apply",
    applied_elsewhere=(repo(installing("kueue")) | {"flavor.yaml": FLAVOR}, ""),
    another_operator=(repo(installing("volcano", FLAVOR)), ""),
    crds_from_elsewhere=(repo(installing("kueue", FLAVOR, install={"crds": "Skip"})), ""),
    crd_in_the_repo=(repo(installing("kueue", FLAVOR, FLAVOR_CRD)), ""),
    queue=(repo(installing("kueue", FLAVOR)), "warning kind"),
    job=(repo(installing("training-operator", torch_job())), "warning kind"),
)
