"""What is not deployed as it stands gets notes, and what resembles it keeps its errors."""

import json

import pytest
import yaml

from support.inputs import check, config_map, pod
from support.kubeflow import container, job, role
from support.repos import write
from trainlint.lint.examples import bases

WRONG = config_map() + "dta: {}\n"


def loud(cli, *arguments):
    return [(found["rule"], found["file"]) for found in check(cli, *arguments).findings if found["severity"] != "info"]


@pytest.mark.parametrize(
    ("folder", "is_aside"),
    [
        ("tests/smoke", False),
        ("runs/baseline", False),
        ("tests/baseline", False),
        ("storage/snapshots", False),
        ("tests/k8s/k8s_baseline_artifacts/bert", True),
        ("test/expected", True),
        ("e2e/webhook/invalid-jobs", True),
        ("src/__fixtures__", True),
        ("example/invalid_jobs", True),
        ("apps/invalidator", False),
        ("models/invalid-traffic", False),
    ],
)
def test_what_a_test_feeds_in_or_compares_with(cli, tmp_path, folder, is_aside):
    write(tmp_path, {f"{folder}/a.yaml": WRONG})
    assert (not loud(cli), len(loud(cli, folder))) == (is_aside, 1)


@pytest.mark.parametrize(
    ("names", "is_copy"),
    [
        ([".github/CODEOWNERS"], False),
        (["OWNERS"], False),
        ([".github/CODEOWNERS", "OWNERS"], False),
        ([".github/CODEOWNERS", "OWNERS", "LICENSE", ".git"], False),
        ([".github/CODEOWNERS", "CODE_OF_CONDUCT.md", "LICENSE"], True),
    ],
)
def test_a_copy_of_another_repo(cli, tmp_path, names, is_copy):
    write(tmp_path / "deploy/kuberay", dict.fromkeys(names, "") | {"samples/a.yaml": WRONG})
    assert (not loud(cli), len(loud(cli, "deploy/kuberay"))) == (is_copy, 1)


def crd(spec):
    schema = {"openAPIV3Schema": {"type": "object", "properties": {"spec": {"type": "object", **spec}}}}
    versions = [{"name": "v1", "served": True, "storage": True, "schema": schema}]
    names = {"kind": "Model", "plural": "models"}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": "models.example.com"},
        "spec": {"group": "example.com", "scope": "Namespaced", "names": names, "versions": versions},
    }


MODEL = "apiVersion: example.com/v1\nkind: Model\nmetadata: {name: a}\nspec:\n  # Add fields here\n"


@pytest.mark.parametrize(("fields", "count"), [("  foo: bar\n", 0), ("  sise: 1\n", 1)])
def test_a_sample_as_kubebuilder_writes_it(cli, tmp_path, fields, count):
    write(tmp_path, {"crd.yaml": [crd({"properties": {"size": {"type": "integer"}}})], "a.yaml": MODEL + fields})
    assert loud(cli) == [("unknown-field", "a.yaml")] * count


def test_a_stub_crd_gets_one_warning(cli, tmp_path):
    write(tmp_path, {"crd.yaml": [crd({})], "a.yaml": MODEL + "  a: 1\n  b: 2\n", "b.yaml": MODEL + "  c: 3\n"})
    assert [(found["severity"], found["file"]) for found in check(cli).findings] == [("warning", "crd.yaml")]


@pytest.mark.parametrize(
    ("target", "key", "count"),
    [
        ("kind: Kustomization", "prune", 0),
        ("kind: Kustomization", "wait", 1),
        ("kind: HelmRelease", "prune", 1),
        ("kind: Kustomization\n      name: other", "prune", 1),
    ],
)
def test_an_unlisted_file_gets_the_patches_for_its_kind(cli, tmp_path, target, key, count):
    spec = {"interval": "1m", "sourceRef": {"kind": "OCIRepository", "name": "a"}}
    header = {"apiVersion": "kustomize.toolkit.fluxcd.io/v1", "kind": "Kustomization", "metadata": {"name": "a"}}
    patches = f"patches:\n  - target:\n      {target}\n    patch: |\n      spec:\n        {key}: true\n"
    write(tmp_path, {"apps/ks.yaml": [header | {"spec": spec}], "cluster/kustomization.yaml": patches})
    assert len(loud(cli, "--select=missing-field")) == count


@pytest.mark.parametrize(("tag", "count"), [("yaml", 0), ("json", 1)])
def test_a_chart_whose_values_a_program_writes(cli, tmp_path, tag, count):
    reads = "".join(f"# {{{{ .Values.{key} }}}}\n" for key in "abcde")
    chart = {"Chart.yaml": "{apiVersion: v2, name: a, version: 1.0.0}", "templates/a.yaml": reads + WRONG}
    write(tmp_path / "chart", chart)
    write(tmp_path, {"pkg/types.go": "".join(f'{key.upper()} string `{tag}:"{key}"`\n' for key in "abcde")})
    assert len(loud(cli)) == count


@pytest.mark.parametrize(("key", "count"), [("kwok.x-k8s.io/node", 0), ("example.com/node", 1)])
def test_a_simulated_pod_runs_nothing(cli, tmp_path, key, count):
    more = f"      resources: {{limits: {{nvidia.com/gpu: 8}}}}\n  tolerations: [{{key: {key}, operator: Exists}}]\n"
    write(tmp_path, {"a.yaml": "# A dry run tolerates kwok.x-k8s.io/node.\n" + pod(more=more)})
    assert loud(cli) == [("missing-shm", "a.yaml")] * count


def test_another_take_on_a_listed_job_is_no_patch(cli, tmp_path):
    listed = job("PyTorchJob", {"Master": role(1, container())})
    variant = job("PyTorchJob", {"Master": role(1, container() | {"comand": ["a"]})})
    write(tmp_path, {"kustomization.yaml": "resources: [a.yaml]", "a.yaml": [listed], "b.yaml": [variant]})
    assert ("unknown-field", "b.yaml") in loud(cli)


def test_a_retired_version_hides_nothing_in_the_pods(cli, tmp_path):
    box = container() | {"env": [{"name": "A", "value": 1}], "resources": {"requests": {"nvidia.com/gpu": 1}}}
    old = job("PyTorchJob", {"Master": role(1, box)}, cleanPodPolicy="All") | {"apiVersion": "kubeflow.org/v1beta2"}
    write(tmp_path, {"a.yaml": [old]})
    assert {rule for rule, _ in loud(cli)} == {"unserved-api", "wrong-type", "device-without-limit"}


def test_an_indented_manifest_is_not_taken_for_values(cli, tmp_path):
    lines = pod(more="      resources: {limits: {nvidia.com/gpu: 1}}\n").splitlines(keepends=True)
    write(tmp_path, {"a.yaml": "".join(f"  {line}" for line in lines)})
    report = check(cli)
    assert (report.resources, report.unchecked) == (1, {})


@pytest.mark.parametrize(("more", "count"), [("", 1), ("replicaCount: 1\nservice: {port: 80}\n", 0)])
def test_leftovers_of_helm_create_were_not_meant_for_a_subchart(cli, tmp_path, more, count):
    files = {
        "Chart.yaml": "{apiVersion: v2, name: a, version: 1.0.0}",
        "values.yaml": "name: a\nimage: nginx\n" + more,
        "templates/a.yaml": config_map("{{ .Values.name }}"),
        "charts/b/Chart.yaml": "{apiVersion: v2, name: b, version: 1.0.0}",
        "charts/b/values.yaml": "image: b",
        "charts/b/templates/b.yaml": config_map("{{ .Values.image }}"),
    }
    write(tmp_path, files)
    assert loud(cli) == [("unknown-chart-value", "values.yaml")] * count


@pytest.mark.parametrize(("is_controlled", "count"), [(True, 0), (False, 1)])
def test_a_record_of_what_a_controller_made(cli, tmp_path, is_controlled, count):
    owner = {"apiVersion": "v1", "kind": "Pod", "name": "a", "controller": is_controlled}
    metadata = {"name": "a-x1", "generateName": "a-", "ownerReferences": [owner]}
    write(tmp_path, {"a.yaml": [{"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata}]})
    assert loud(cli) == [("missing-field", "a.yaml")] * count


@pytest.mark.parametrize(("key", "resources"), [("resourceVersion", 0), ("namespace", 4)])
def test_a_long_dump_of_a_cluster_is_data(cli, tmp_path, key, resources):
    header = {"apiVersion": "v1", "kind": "ConfigMap"}
    items = [header | {"metadata": {"name": name, key: "a1"}, "data": {"a": "x" * 20_000}} for name in "abcd"]
    write(tmp_path, {"all.json": json.dumps({"apiVersion": "v1", "kind": "List", "items": items})})
    assert check(cli).resources == resources


@pytest.mark.parametrize(("described", "count"), [("comand", 0), ("other", 1)])
def test_what_a_crd_describes_is_no_typo(cli, tmp_path, described, count):
    box = {
        "type": "object",
        "x-kubernetes-preserve-unknown-fields": True,
        "properties": {described: {"type": "string"}},
    }
    definition = crd({"properties": {"containers": {"type": "array", "items": box}}})
    write(tmp_path, {"crd.yaml": [definition], "a.yaml": MODEL + "  containers: [{image: 'a:1', comand: a}]\n"})
    assert loud(cli) == [("unknown-field", "a.yaml")] * count


@pytest.mark.parametrize(("folder", "count"), [("config/webhook", 0), ("deploy", 1)])
def test_a_webhook_as_kubebuilder_writes_it(cli, tmp_path, folder, count):
    hook = yaml.safe_load(bases()["webhook"])
    hook["webhooks"][0]["clientConfig"]["service"] = {"name": "webhook-service", "namespace": "system"}
    write(tmp_path, {f"{folder}/manifests.yaml": yaml.safe_dump(hook)})
    assert len(loud(cli, "--select=webhook-service-missing")) == count


@pytest.mark.parametrize(("group", "count"), [("scorecard.operatorframework.io", 0), ("example.com", 1)])
def test_a_scorecard_is_no_manifest(cli, tmp_path, group, count):
    write(tmp_path, {"a.yaml": f"kind: Configuration\napiversion: {group}/v1alpha3\nmetadata: {{name: a}}\n"})
    assert len(loud(cli)) == count


@pytest.mark.parametrize(("group", "count"), [("example.com", 0), ("example.org", 1)])
def test_an_operator_has_jobs_in_a_group_of_its_own(cli, tmp_path, group, count):
    rules = [{"apiGroups": [group], "resources": ["paddlejobs"], "verbs": ["get"]}]
    editor = {"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "Role", "metadata": {"name": "a"}, "rules": rules}
    write(tmp_path, {"a.yaml": [crd({}), editor]})
    assert loud(cli) == [("role-grants-nothing", "a.yaml")] * count
