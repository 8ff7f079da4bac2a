import pytest

from support.inputs import application, check, pod
from support.repos import write

TYPO = "      comand: [a]\n"


@pytest.mark.parametrize(
    ("name", "image"),
    [
        ("job.yaml-template", "${IMAGE}"),
        ("job.yaml.tftpl", "${var.images[0]}"),
        ("job.tpl", "{{ .Image }}"),
        ("job.j2", "{{ registry }}/a:{{ tag | default('1') }}"),
        ("job.manifest", "$IMAGE"),
    ],
)
def test_a_template_is_read_with_its_placeholders_unknown(cli, tmp_path, name, image):
    write(tmp_path, {name: pod(image, more=TYPO), "trainlint.yaml": "include: ['*.manifest']"})
    for arguments in ([], ["--hook", name]):
        report = check(cli, *arguments)
        assert (report.places, report.unchecked) == ([("unknown-field", name, 9)], {})


def test_of_a_condition_the_first_branch_is_read_and_the_rest_is_named(cli, tmp_path):
    branches = "{% if a %}\n" + TYPO + "{% else %}\n      argz: [a]\n{% endif %}\n"
    write(tmp_path, {"job.yaml.j2": pod(more=branches)})
    report = check(cli)
    assert report.places == [("unknown-field", "job.yaml.j2", 10)]
    assert "first branch" in report.unchecked["job.yaml.j2"]


@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [
        ("job.yaml.j2", pod(more="{{ more }}\n"), "trainlint check -"),
        ("job.yaml.sample", pod(), 'include: ["*.yaml.sample"]'),
        ("run.sh", f"kubectl apply -f - <<END\n{pod()}END\n", "template"),
        ("values.yaml", "image: a:1\ngpus: 8\n", "charts: [{path: CHART"),
    ],
)
def test_a_workload_that_is_not_read_is_named(cli, tmp_path, name, text, advice):
    write(tmp_path, {name: text})
    report = check(cli, "--fail-on-unchecked")
    assert (report.places, report.exit_code) == ([], 1)
    assert advice in report.unchecked[name]


def test_argo_cd_deploys_no_template_of_a_folder(cli, tmp_path):
    write(tmp_path, {"app.yaml": application("jobs"), "jobs/a.yaml": pod(), "jobs/a.yaml.tpl": pod("${IMAGE}")})
    assert check(cli).places == []


def test_a_template_may_keep_its_extension_last(cli, tmp_path):
    write(tmp_path, {"job.tftpl.yaml": pod(more="%{ if a }more: ${a}%{ endif }\n")})
    assert check(cli).places == []


@pytest.mark.parametrize("name", ["job.yaml", "job.yaml.j2"])
def test_where_a_tag_adds_lines_only_what_is_written_counts(cli, tmp_path, name):
    needs_more = "      volumeMounts: [{name: a, mountPath: /a}]\n      resources: {limits: {nvidia.com/gpu: 8}}\n"
    write(tmp_path, {name: pod(more=needs_more + "  {{ volumes }}\n  restartPolicy: Never\n")})
    report = check(cli)
    assert (report.places, report.resources) == ([], 1)
    assert "fields that are written" in report.unchecked[name]
    write(tmp_path, {name: pod(more=TYPO + "  {{ volumes }}\n  restartPolicy: Never\n")})
    assert check(cli).places == [("unknown-field", name, 9)]


def test_a_template_named_as_yaml_is_read_unless_it_is_deployed_as_it_is(cli, tmp_path):
    write(tmp_path, {"jobs/a.yaml": pod(more="      {{- if .debug }}\n" + TYPO + "      {{- end }}\n")})
    assert check(cli).places == [("unknown-field", "jobs/a.yaml", 10)]
    write(tmp_path, {"app.yaml": application("jobs")})
    assert [rule for rule, *_ in check(cli).places] == ["invalid-yaml"]


@pytest.mark.parametrize(
    ("start", "end"), [("{% set env %}", "{% endset %}"), ("{% macro env() %}", "{% endmacro %}")], ids=["set", "macro"]
)
def test_text_that_is_defined_for_another_place_is_left_out(cli, tmp_path, start, end):
    write(tmp_path, {"job.yaml.j2": pod(more=f"{{% set a = 1 %}}\n{start}\n      value: a\n{end}\n{TYPO}")})
    assert check(cli).places == [("unknown-field", "job.yaml.j2", 13)]


@pytest.mark.parametrize(("name", "rules"), [("job-template.yaml", []), ("job.yaml", ["invalid-yaml"])])
def test_a_program_may_replace_a_bare_word_with_lines(cli, tmp_path, name, rules):
    write(tmp_path, {name: pod(more="      env:MORE_ENV\n        - {name: A, value: b}\n")})
    assert [rule for rule, *_ in check(cli).places] == rules


@pytest.mark.parametrize(("more", "rules"), [("", []), ("      ssize: 1\n", ["unknown-field"])])
def test_conditions_in_a_row_may_exclude_each_other(cli, tmp_path, more, rules):
    sources = "emptyDir: {}\n" + more, "hostPath:\n      {{- if .b }}\n        path: /a\n      {{- end }}\n"
    choices = "".join(f"      {{{{- if .a }}}}\n      {source}      {{{{- end }}}} # a\n" for source in sources)
    volumes = "      volumeMounts: [{name: a, mountPath: /a}]\n  volumes:\n    - name: a\n"
    write(tmp_path, {"job.yaml": pod(more=volumes + choices)})
    report = check(cli)
    assert ([rule for rule, *_ in report.places], report.resources) == (rules, 1)


def test_a_statement_inside_a_line_makes_a_template(cli, tmp_path):
    write(tmp_path, {"job.yaml": pod(more="  nodeSelector:{% if a %}\n    a: b{% endif %}\n  hostIPC: true\n")})
    report = check(cli)
    assert (report.places, list(report.unchecked)) == ([], ["job.yaml"])
