import json
import re
import subprocess
from xml.etree import ElementTree

import jsonschema
import pytest

from support.places import SHARED
from support.repos import write
from support.samples import RESIZED_GANG, volcano_job, with_overlays
from trainlint.cli.reporting import FORMATS
from trainlint.report.sarif import line_hashes

COUNTS = {
    "text": lambda text: text.count("error["),
    "concise": lambda text: text.count("error["),
    "json": lambda text: len(json.loads(text)["findings"]),
    "sarif": lambda text: len(json.loads(text)["runs"][0]["results"]),
    "github": lambda text: text.count("::error "),
    "gitlab": lambda text: len(json.loads(text)),
    "junit": lambda text: len(ElementTree.fromstring(text).findall(".//failure")),
    "markdown": lambda text: text.count("| error |"),
}
HOSTILE = "a\n::error::b\x1b[2J\x00 ##[add-mask]c <img src=x | @team [d](e)"


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize(("gang", "expected"), [(8, 0), (9, 1)])
def test_one_mistake_in_a_base_of_three_overlays_is_one_result(cli, tmp_path, name, gang, expected):
    write(tmp_path, with_overlays(volcano_job(gang=gang), "dev", "staging", "prod"))
    assert COUNTS[name](cli("check", "--format", name).stdout) == expected


@pytest.mark.parametrize("name", FORMATS)
def test_text_from_a_manifest_stays_text(cli, tmp_path, name):
    write(
        tmp_path, {"::warning::x,y.yaml": volcano_job().replace("spec:\n", f"spec:\n  {json.dumps(HOSTILE)}: 1\n", 1)}
    )
    report = cli("check", "--format", name, env={"GITHUB_ACTIONS": "true"}).stdout
    assert COUNTS[name](report) == 1
    assert not re.search(r"[\x00\x1b]|##\[", report)
    assert all(
        line.startswith("::error file=%3A%3Awarning%3A%3Ax%2Cy.yaml,")
        for line in re.findall(r"(?m)^\s*::[^:].*", report)
    )
    if name == "markdown":
        assert not re.search(r"(?<!\\)<img|@team|(?<!\\)\[d", report)


@pytest.mark.needs("shared")
def test_sarif_follows_the_standard(cli, tmp_path):
    write(tmp_path, RESIZED_GANG | {"remote/kustomization.yaml": "resources: [https://example.com/base]\n"})
    schema = json.loads((SHARED / "upstream" / "sarif-2.1.0.json").read_text())
    jsonschema.Draft4Validator(schema).validate(json.loads(cli("check", "--format=sarif").stdout))


def test_sarif_has_all_that_github_requires(cli, tmp_path):
    write(tmp_path, {"my jobs/é.yaml": volcano_job(gang=9)})
    log = json.loads(cli("check", "--format=sarif").stdout)
    (run,) = log["runs"]
    (rule,), (result,) = run["tool"]["driver"]["rules"], run["results"]
    assert (log["version"], run["tool"]["driver"]["name"]) == ("2.1.0", "trainlint")
    assert log["$schema"]
    assert all(0 < len(rule[key]["text"]) <= 1024 for key in ("shortDescription", "fullDescription"))
    assert rule["help"]["text"]
    assert (result["ruleId"], result["level"]) == (rule["id"], "error")
    assert result["message"]["text"]
    assert re.fullmatch("[0-9a-f]+:1", result["partialFingerprints"]["primaryLocationLineHash"])
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20jobs/%C3%A9.yaml"},
        "region": {"startLine": 6, "startColumn": 17, "endLine": 6, "endColumn": 18},
    }


def test_fingerprints_are_those_of_githubs_upload_action():
    assert line_hashes("") == ["c129715d7a2bc9a3:1"]
    assert line_hashes(" a\r\n\tb\r\n") == line_hashes("a\nb\n")


def test_a_gitlab_fingerprint_survives_moved_lines(cli, tmp_path):
    write(tmp_path, volcano_job(gang=9))
    (before,) = json.loads(cli("check", "--format=gitlab").stdout)
    write(tmp_path, "# a comment\n" + volcano_job(gang=9))
    (after,) = json.loads(cli("check", "--format=gitlab").stdout)
    assert after == before | {"location": {"path": "job.yaml", "lines": {"begin": 7}}}


@pytest.mark.needs("git")
def test_ci_formats_name_files_from_the_top_of_the_repository(cli, tmp_path):
    write(tmp_path, {"ml/trainlint.yaml": "", "ml/job.yaml": volcano_job(gang=9)})
    subprocess.run(["git", "init", "--quiet", tmp_path], check=True)
    first = cli("check", "--format=github", cwd=tmp_path / "ml").stdout.splitlines()[0]
    assert first.startswith("::error file=ml/job.yaml,line=6,endLine=6,col=17,endColumn=18,title=gang-exceeds-pods::")


def test_one_run_gives_both_the_text_and_a_report(cli, tmp_path):
    write(tmp_path, volcano_job(gang=9))
    result = cli("check", "--output", "reports/trainlint.sarif", "--color=always")
    assert COUNTS["text"](result.stdout) == 1
    assert COUNTS["sarif"]((tmp_path / "reports/trainlint.sarif").read_text()) == 1


def test_annotations_switch_on_inside_github_actions(cli, tmp_path):
    write(tmp_path, volcano_job(gang=9))
    assert COUNTS["github"](cli("check").stdout) == 0
    assert COUNTS["github"](cli("check", env={"GITHUB_ACTIONS": "true"}).stdout) == 1


def test_statistics(cli, tmp_path):
    write(tmp_path, {"a.yaml": volcano_job(gang=9), "b.yaml": volcano_job("gpt", gang=9)})
    assert cli("check", "--statistics").stdout.splitlines()[0] == "    2  error    gang-exceeds-pods  2 with a fix"
