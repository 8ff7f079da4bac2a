"""A kustomization that a script completes is unchecked, and not broken."""

import json

import pytest

from support.inputs import application, check, config_map
from support.repos import write

NEEDS_A_FILE = {"jobs/a/kustomization.yaml": "resources: [job.yaml]"}
WRITES = 'envsubst < "$HERE/job.in" > "$HERE/job.yaml"'
PATCH = "patches: [{target: {kind: Job, name: a}, patch: '- {op: remove, path: /spec}'}]"


@pytest.mark.parametrize(
    ("script", "text"),
    [
        ("jobs/a/configure.sh", WRITES),
        ("scripts/configure.sh", "sed s/A/b/ job.in | tee job.yaml"),
        ("jobs/main.tf", 'resource "local_file" "a" {\n  filename = "${path.module}/a/job.yaml"\n}'),
    ],
)
def test_a_script_writes_the_missing_file(cli, tmp_path, script, text):
    write(tmp_path, NEEDS_A_FILE | {script: text})
    report = check(cli)
    assert (report.places, report.unchecked) == ([], {"jobs/a": f"it needs jobs/a/job.yaml, which {script} writes"})


@pytest.mark.parametrize(
    "files",
    [
        {"run.sh": "kubectl apply -f job.yaml"},
        {"run.sh": "cat a > my-job.yaml"},
        {"other/b/configure.sh": WRITES},
        {"configure.sh": WRITES, "app.yaml": application("jobs/a")},
    ],
    ids=["only-reads", "another-file", "far-away", "argo-runs-no-script"],
)
def test_otherwise_it_is_missing(cli, tmp_path, files):
    write(tmp_path, NEEDS_A_FILE | files)
    assert [rule for rule, *_ in check(cli).places] == ["kustomize-path-missing"]


def test_a_script_adds_the_resources(cli, tmp_path):
    write(tmp_path, {"operator/kustomization.yaml": PATCH})
    assert [rule for rule, *_ in check(cli).places] == ["target-selects-nothing"]
    write(tmp_path, {"install.sh": "cd operator\nkustomize edit add resource $URL"})
    report = check(cli)
    assert (report.places, list(report.unchecked)) == ([], ["operator"])


def test_fleet_adds_the_output_of_a_chart(cli, tmp_path):
    write(tmp_path / "operator", {"kustomization.yaml": PATCH, "fleet.yaml": "helm: {chart: 'oci://example.com/a'}"})
    report = check(cli)
    assert (report.places, list(report.unchecked)) == ([], ["operator"])


@pytest.mark.parametrize(("folder", "severity"), [("templates/team", "info"), ("overlays/team", "warning")])
def test_an_overlay_among_templates_is_a_sample(cli, tmp_path, folder, severity):
    write(tmp_path / folder, {"kustomization.yaml": "resources: [a.yaml]", "a.yaml": config_map("TEAM_NAME")})
    findings = json.loads(cli("check", "--format", "json").stdout)["findings"]
    assert [finding["severity"] for finding in findings] == [severity]


@pytest.mark.parametrize("text", ["resources: [job.yaml]", "kind: Kustomization\nresources:"])
@pytest.mark.parametrize(("folder", "is_template"), [("tmpl/cluster", True), ("workflow-templates", False)])
def test_an_overlay_among_templates_need_not_build(cli, tmp_path, text, folder, is_template):
    write(tmp_path / folder, {"kustomization.yaml": text})
    report = check(cli)
    assert (not report.places, folder in report.unchecked) == (is_template, is_template)


@pytest.mark.parametrize(
    ("more", "paths", "severity"),
    [
        ({}, [], "info"),
        ({".archive/app.yaml": application("vendor/a")}, [], "info"),
        ({}, ["vendor"], "error"),
        ({"app.yaml": application("vendor/a")}, [], "error"),
    ],
    ids=["unused", "once-deployed", "named", "deployed"],
)
def test_a_mistake_in_a_copy_of_another_project(cli, tmp_path, more, paths, severity):
    write(tmp_path, {"vendor/a/a.yaml": config_map() + "dta: {}\n"} | more)
    findings = json.loads(cli("check", "--format=json", "--select=unknown-field", *paths).stdout)["findings"]
    assert [finding["severity"] for finding in findings] == [severity]


FLAG = "--load-restrictor LoadRestrictionsNone"


@pytest.mark.parametrize(
    ("files", "rules"),
    [
        ({"up.sh": f"kubectl kustomize prod {FLAG}"}, []),
        ({"argocd.yaml": config_map("argocd-cm", data=f"{{kustomize.buildOptions: {FLAG}}}")}, []),
        ({"up.sh": f"# never {FLAG}"}, ["kustomize-file-outside"]),
        (
            {"up.sh": FLAG, "trainlint.yaml": "kustomize: {loadRestrictor: LoadRestrictionsRootOnly}"},
            ["kustomize-file-outside"],
        ),
    ],
)
def test_the_repo_shows_that_it_lifts_the_load_restriction(cli, tmp_path, files, rules):
    write(tmp_path, {"prod/kustomization.yaml": "resources: [../a.yaml]", "a.yaml": config_map()} | files)
    assert [rule for rule, *_ in check(cli).places] == rules
