"""A values file is a job. These run the real helm."""

import json

import pytest
import yaml

from support.inputs import check, commit
from support.repos import write
from trainlint.lint.examples import bases

pytestmark = pytest.mark.needs("helm")

TEMPLATE = """\
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ .Release.Name }}
spec:
  template:
    spec:
      restartPolicy: {{ .Values.restart }}
      containers:
        - name: fit
          image: {{ required "name an image" .Values.image }}
          env:
            {{- range .Values.env }}
            - name: {{ .name }}
              value: {{ .value | quote }}
            {{- end }}
          resources:
            limits:
              nvidia.com/gpu: {{ .Values.gpus }}
              {{- range $name, $amount := .Values.limits }}
              {{ $name }}: {{ $amount }}
              {{- end }}
"""


def chart(folder="charts/job", template=TEMPLATE):
    return {
        f"{folder}/Chart.yaml": f"apiVersion: v2\nname: {folder.rpartition('/')[2]}\nversion: 1.0.0\n",
        f"{folder}/values.yaml": "restart: Never\ngpus: 1\n",
        f"{folder}/templates/job.yaml": template,
    }


TWO_CHARTS = chart() | chart("charts/other")
HALF_A_GPU = {"jobs/bert.yaml": "image: a:1\ngpus: 0.5\n"}
CONFIG = {"trainlint.yaml": 'charts: [{path: charts/job, values: ["jobs/**/*.yaml"]}]'}


def errors(report):
    return [(found["file"], found["line"]) for found in report.findings if found["severity"] == "error"]


@pytest.mark.parametrize(
    "pairing",
    [
        CONFIG,
        {"README.md": "```sh\nhelm install bert charts/job/ \\\n  -f jobs/bert.yaml --set image=${IMAGE}\n```\n"},
        {"jobs/run.sh": 'CHART=$ROOT/charts/job\ncd "$ROOT/jobs"\nhelm upgrade -i $N "$CHART" --values=bert.yaml'},
        {"jobs/README.md": "Run `helm template -f bert.yaml published/job | kubectl create -f-`."},
        {
            "kustomization.yaml": "helmCharts: [{name: job, valuesFile: jobs/bert.yaml}]",
            "jobs/bert.yaml": "image: a:1\ngpus: 0.5\n",
        },
    ],
)
def test_a_mistake_is_shown_in_the_values_file(cli, tmp_path, pairing):
    write(tmp_path, TWO_CHARTS | HALF_A_GPU | pairing)
    assert errors(check(cli, "jobs/bert.yaml")) == [("jobs/bert.yaml", 2)]


def test_keys_pair_a_file_unless_two_charts_fit_and_then_the_advice_does(cli, tmp_path):
    write(
        tmp_path, chart() | {"jobs/bert.yaml": "image: a:1\ngpus: 0.5\nlimits: {cpu: 1}\n", "ci.yaml": "gpus: 1\na: b"}
    )
    assert errors(check(cli)) == [("jobs/bert.yaml", 2)]
    write(tmp_path, TWO_CHARTS)
    report = check(cli, "jobs", "--fail-on-unchecked")
    assert (report.places, report.exit_code) == ([], 1)
    write(tmp_path, {"trainlint.yaml": report.unchecked["jobs/bert.yaml"].split("`")[1]})
    assert errors(check(cli, "jobs")) == [("jobs/bert.yaml", 2)]


def test_the_flags_are_those_of_helm(cli, tmp_path):
    write(tmp_path, chart() | HALF_A_GPU | {"whole.yaml": "gpus: 2", "policy": "Sometimes"})
    assert errors(check(cli, "charts/job", "--values", "whole.yaml", "jobs/bert.yaml")) == [("jobs/bert.yaml", 2)]
    flags = ["-f", "jobs/bert.yaml", "--set", "gpus=1,limits.cpu=lots", "--set-file", "restart=policy"]
    assert errors(check(cli, "charts/job", *flags)) == [("<command line>", 1), ("policy", 1)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["jobs", "--values", "jobs/bert.yaml"], "a folder with a Chart.yaml"),
        (["charts/job", "--values", "none.yaml"], "none.yaml does not exist"),
        (["charts/job", "--set", "gpus"], "KEY=VALUE"),
        ([], "trainlint.yaml:1:17"),
    ],
)
def test_a_wrong_pairing_is_explained(cli, tmp_path, arguments, message):
    write(tmp_path, chart() | HALF_A_GPU | ({} if arguments else {"trainlint.yaml": "charts: [{path: a, values: []}]"}))
    result = cli("check", *arguments)
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_finding_in_a_pasted_script_is_at_the_scripts_line(cli, tmp_path):
    command = "          command: [bash, -c]\n          args:\n            - |\n{{ .Values.script | indent 14 }}\n"
    script = "# Starts torchrun.\n\ntorchrun \\\n  train.py\n\necho done\n"
    write(tmp_path, chart(template=TEMPLATE + command) | {"launch.sh": script})
    report = check(cli, "charts/job", "--set=image=a:1", "--set-file=script=launch.sh", "--select=hidden-failure")
    assert [(found["file"], found["line"]) for found in report.findings] == [("launch.sh", 3)]


@pytest.mark.parametrize(
    ("line", "files", "severity"),
    [("platform: gke", "abc", "info"), ("platform: gke", "ab", "warning"), ("nodes: 4", "abc", "warning")],
)
def test_an_unread_text_in_many_values_files_is_left_over(cli, tmp_path, line, files, severity):
    write(tmp_path, chart() | CONFIG | {f"jobs/{name}.yaml": f"image: a:1\n{line}\n" for name in files})
    report = check(cli, "--select=unknown-chart-value")
    assert [found["severity"] for found in report.findings] == [severity] * len(files)


@pytest.mark.parametrize(("value", "severity"), [("{}", "info"), ("{cpu: 1}", "error")])
def test_a_typo_among_the_defaults_is_an_error_if_it_sets_something(cli, tmp_path, value, severity):
    write(tmp_path, chart() | {"charts/job/values.yaml": f"image: a:1\nrestart: Never\ngpus: 1\nlimit: {value}\n"})
    report = check(cli, "--select=unknown-chart-value")
    assert [found["severity"] for found in report.findings] == [severity]


def test_no_fix_is_offered_for_what_only_the_template_can_change(cli, tmp_path):
    write(tmp_path, chart() | CONFIG | {"jobs/a.yaml": "image: a:1\ngpus: 8\n"})
    findings = json.loads(cli("check", "--format=json", "--select=missing-shm").stdout)["findings"]
    assert [found.get("fix") for found in findings] == [None]


def test_fixes_are_made_in_the_values_file(cli, tmp_path):
    write(tmp_path, chart() | CONFIG | {"jobs/a.yaml": "image: a:1\ngups: 1  # one\nlimits:\n  memory: 32GB\n"})
    cli("check", "--fix", "--unsafe-fixes")
    assert (tmp_path / "jobs/a.yaml").read_text() == "image: a:1\ngpus: 1  # one\nlimits:\n  memory: 32Gi\n"


@pytest.mark.parametrize(
    "more",
    [
        {},
        {"charts/job/values.schema.json": json.dumps({"required": ["image", "team"]})},
        {"charts/job/templates/job.yaml": TEMPLATE + "      nodeName: {{ .Values.node.name | lower }}\n"},
        {"charts/job/templates/job.yaml": TEMPLATE + "  parallelism: {{ sub .Values.nodes 1 }}\n"},
    ],
)
def test_a_chart_that_lacks_required_values_gets_unknown_ones(cli, tmp_path, more):
    write(tmp_path, chart() | more | {"charts/job/values.yaml": "restart: Never\ngpus: 0.5\n"})
    report = check(cli)
    assert (errors(report), report.unchecked) == ([("charts/job/values.yaml", 2)], {})


def test_what_the_charts_schema_rejects_is_shown_at_the_value(cli, tmp_path):
    schema = {"charts/job/values.schema.json": json.dumps({"properties": {"gpus": {"type": "integer"}}})}
    write(tmp_path, chart() | schema | CONFIG | HALF_A_GPU)
    assert check(cli).places == [("helm-failure", "jobs/bert.yaml", 2)]


@pytest.mark.needs("git")
def test_changes_and_hooks_see_values_files_and_templates_of_a_chart(cli, tmp_path):
    commit(write(tmp_path, chart() | CONFIG | HALF_A_GPU))
    assert errors(check(cli, "--hook", "jobs/bert.yaml")) == [("jobs/bert.yaml", 2)]
    assert errors(check(cli, "--changed", "HEAD")) == []
    write(tmp_path, {"charts/job/templates/job.yaml": f"# changed\n{TEMPLATE}"})
    assert errors(check(cli, "--changed", "HEAD")) == [("jobs/bert.yaml", 2)]


def test_init_writes_what_it_found_and_no_spec(cli, tmp_path):
    manual = {"README.md": "helm install bert charts/job -f jobs/bert.yaml --set gpus=1"}
    write(tmp_path, chart() | HALF_A_GPU | manual | {"a.yaml.sample": "apiVersion: v1\nkind: Pod\nmetadata: {name: a}"})
    cli("init")
    config = yaml.safe_load((tmp_path / "trainlint.yaml").read_text())
    assert config["charts"] == [{"path": "charts/job", "values": ["jobs/bert.yaml"]}]
    assert config["include"] == ["*.yaml.sample"]
    assert not (tmp_path / "specs").exists()
    assert {file for file, _ in errors(check(cli))} == {"a.yaml.sample"}


def test_a_key_is_unknown_only_if_no_chart_of_its_file_reads_it(cli, tmp_path):
    config = "charts: [{path: charts/job, values: [a.yaml]}, {path: charts/other, values: [a.yaml]}]"
    other = chart("charts/other", "# {{ .Values.team }} {{ .Values.restart }} {{ .Values.gpus }}")
    values = "image: &image a:1\nteam: vision\nspare: &spare 1\nblank:\nretries: 3\n"
    write(tmp_path, chart() | other | {"trainlint.yaml": config, "a.yaml": values})
    assert check(cli).places == [("unknown-chart-value", "a.yaml", 5)]


def test_a_workload_that_the_defaults_switch_off_is_named(cli, tmp_path):
    write(tmp_path, chart(template="{{ if .Values.enabled }}\n" + TEMPLATE + "{{ end }}"))
    assert list(check(cli).unchecked) == ["charts/job/templates/job.yaml"]


@pytest.mark.needs("git")
def test_each_values_file_is_a_job_of_its_own_in_a_plan(cli, tmp_path):
    commit(write(tmp_path, chart() | CONFIG | {"jobs/bert.yaml": "gpus: 1", "jobs/t5/values.yaml": "gpus: 2"}))
    (tmp_path / "jobs/bert.yaml").unlink()
    write(tmp_path, {"jobs/gpt.yaml": "gpus: 4"})
    plan = cli("plan", "HEAD").stdout
    assert [name in plan for name in ("Job bert", "Job gpt", "Job t5", "refused")] == [True, True, False, False]


def test_a_baseline_follows_a_renamed_values_file(cli, tmp_path):
    write(tmp_path, chart() | CONFIG | HALF_A_GPU)
    cli("check", "--write-baseline")
    (tmp_path / "jobs/bert.yaml").rename(tmp_path / "jobs/t5.yaml")
    assert check(cli).places == []


def choice(method, **more):
    return {"properties": {"method": {"const": method}, "steps": {"type": "integer"}}, **more}


@pytest.mark.parametrize(
    ("tuning", "lines"),
    [("{method: sft}", []), ("{method: ppo, data: a}", [2]), ("{method: sft, steps: many}", [2])],
    ids=["lacks-a-value", "fits-no-choice", "wrong-in-each"],
)
def test_a_schema_with_choices_rejects_only_what_fits_none(cli, tmp_path, tuning, lines):
    schema = {"properties": {"tuning": {"oneOf": [choice("sft", required=["data"]), choice("dpo")]}}}
    files = {"charts/job/values.schema.json": json.dumps(schema), "jobs/a.yaml": f"image: a:1\ntuning: {tuning}\n"}
    write(tmp_path, chart() | CONFIG | files)
    assert errors(check(cli)) == [("jobs/a.yaml", line) for line in lines]


@pytest.mark.parametrize(
    ("prefix", "command", "is_too_long"),
    [(50, "", False), (54, "", True), (50, "helm install long-run charts/job -f jobs/long-run.yaml", True)],
)
def test_a_made_up_release_name_is_never_too_long(cli, tmp_path, prefix, command, is_too_long):
    template = bases()["pytorch-ranks"].replace("{name: bert}", f'{{name: "{"x" * prefix}-{{{{ .Release.Name }}}}"}}')
    write(tmp_path, chart(template=template) | CONFIG | {"jobs/long-run.yaml": "image: a:1\n", "README.md": command})
    assert any(rule == "job-name-too-long" for rule, *_ in check(cli).places) is is_too_long


@pytest.mark.parametrize(
    ("action", "file", "text"),
    [
        (".Values.script", "values.yaml", "restart: Never\ngpus: 1\nscript: |\n  torchrun a.py\n  echo the end\n"),
        ('.Files.Get "run.sh"', "run.sh", "#!/bin/sh\n\n\ntorchrun a.py\necho the end\n"),
    ],
)
def test_a_finding_is_at_the_line_of_the_charts_own_script(cli, tmp_path, action, file, text):
    script = (
        f"          command:\n            - sh\n            - -c\n            - |\n{{{{- {action} | nindent 14 }}}}\n"
    )
    template = TEMPLATE.replace("          env:\n", script + "          env:\n")
    write(tmp_path, chart(template=template) | {f"charts/job/{file}": text})
    assert [place[:2] for place in check(cli).places] == [("hidden-failure", f"charts/job/{file}")]
    cli("check", "--write-baseline")
    baseline = tmp_path / ".trainlint-baseline.yaml"
    baseline.write_text(baseline.read_text().replace(f"job/{file}", "job/templates/job.yaml"))  # as 0.1 wrote it
    assert "templates/job.yaml" in baseline.read_text()
    assert check(cli).places == []


@pytest.mark.parametrize(
    ("script", "is_unread"),
    [("yq .report.bucket $1", False), ('read_yaml $1 "bucket"', False), ('echo "bucket"', True), ("yq .a $1", True)],
)
def test_a_script_may_read_a_value(cli, tmp_path, script, is_unread):
    write(tmp_path, chart() | CONFIG | {"jobs/a.yaml": "image: a:1\nreport: {bucket: 3}\n", "run.sh": script})
    assert check(cli).places == [("unknown-chart-value", "jobs/a.yaml", 2)] * is_unread


@pytest.mark.parametrize(("command", "is_wrong"), [("", False), ("helm install gpt charts/job", True)])
def test_a_reference_may_name_the_real_release(cli, tmp_path, command, is_wrong):
    volume = "      volumes: [{name: a, configMap: {name: bert-settings}}]\n"
    settings = '---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: "{{ .Release.Name }}-settings"}}\n'
    write(tmp_path, chart(template=TEMPLATE + volume + settings) | {"README.md": command})
    assert any(rule == "misspelt-reference" for rule, *_ in check(cli).places) is is_wrong


@pytest.mark.parametrize(("more", "severity"), [("", "warning"), ("a: 1\nb: 2\n", "info")])
def test_among_leftovers_a_key_of_another_section_is_no_hint(cli, tmp_path, more, severity):
    template = TEMPLATE + "# {{ .Values.cache.size }} {{ .Values.store.password }}\n"
    write(tmp_path, chart(template=template) | CONFIG | {"jobs/a.yaml": f"image: a:1\ncache: {{password: 7}}\n{more}"})
    assert [found["severity"] for found in check(cli).findings] == [severity]


@pytest.mark.parametrize(
    ("test", "defaults", "rules"),
    [
        ("(.Values.tracking).secret", "", []),
        (".Values.tracking.secret", "tracking: {}\n", []),
        (".Values.tracking.secret", "tracking:\n", []),
        ("and .Values.tracking.secret .Values.bucket.name", "", []),
        (".Values.tracking.secret", "", ["helm-failure"]),
    ],
)
def test_an_optional_section_needs_a_default(cli, tmp_path, test, defaults, rules):
    template = TEMPLATE + f"  {{{{- if {test} }}}}\n  suspend: false\n  {{{{- end }}}}\n"
    values = {"charts/job/values.yaml": f"restart: Never\ngpus: 1\nimage: a:1\n{defaults}"}
    write(tmp_path, chart(template=template) | values)
    assert [found["rule"] for found in check(cli).findings if found["severity"] != "info"] == rules
