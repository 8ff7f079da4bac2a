import codecs
import stat

import pytest

from support.repos import write
from support.samples import RESIZED_GANG, volcano_job, with_overlays

UNSAFE = ("check", "--fix", "--unsafe-fixes")
NUMBER_IN_ENV = volcano_job().replace('image: "train:1.0"', 'image: "train:1.0", env: [{name: LR, value: 3}]')


def test_only_safe_fixes_are_applied_unasked(cli, tmp_path):
    write(tmp_path, {"a.yaml": NUMBER_IN_ENV, "b.yaml": volcano_job("other", gang=9)})
    assert cli("check", "--fix").exit_code == 1
    assert (tmp_path / "a.yaml").read_text() == NUMBER_IN_ENV.replace("value: 3", 'value: "3"')
    assert (tmp_path / "b.yaml").read_text() == volcano_job("other", gang=9)


def test_the_edit_is_made_in_the_patch_that_wrote_the_value(cli, tmp_path):
    write(tmp_path, RESIZED_GANG)
    assert cli(*UNSAFE).exit_code == 0
    assert (tmp_path / "overlays/prod/scale.yaml").read_text().endswith("minAvailable: 8\n")
    assert (tmp_path / "base/job.yaml").read_text() == volcano_job()


def test_diff_changes_nothing(cli, tmp_path):
    write(tmp_path, volcano_job(gang=9))
    result = cli("check", "--diff", "--unsafe-fixes")
    assert result.exit_code == 1
    assert "-  minAvailable: 9\n+  minAvailable: 8\n" in result.stdout
    assert (tmp_path / "job.yaml").read_text() == volcano_job(gang=9)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.rstrip().encode(),
    ],
    ids=["crlf", "bom", "utf-16", "no-last-newline"],
)
def test_the_file_keeps_its_form_and_mode(cli, tmp_path, saved):
    file = write(tmp_path, {"job.yaml": saved(volcano_job(gang=9, comment="größer"))}) / "job.yaml"
    file.chmod(0o751)
    assert cli(*UNSAFE).exit_code == 0
    assert file.read_bytes() == saved(volcano_job(comment="größer"))
    assert stat.S_IMODE(file.stat().st_mode) == 0o751


def test_a_fix_that_would_harm_another_overlay_is_not_applied(cli, tmp_path):
    operations = '[{"op": "remove", "path": "/spec/minAvailble"}]'
    files = with_overlays(volcano_job().replace("minAvailable", "minAvailble"), "dev", "prod")
    files["overlays/prod/kustomization.yaml"] += f"patches: [{{target: {{kind: Job}}, patch: '{operations}'}}]\n"
    write(tmp_path, files)
    assert "1 fix was held back" in cli(*UNSAFE, "overlays/dev").stderr
    assert "minAvailble" in (tmp_path / "base/job.yaml").read_text()


def test_no_file_outside_the_project_is_edited(cli, tmp_path):
    overlay = {"repo/trainlint.yaml": "", "repo/kustomization.yaml": "resources: [../base]\n"}
    write(tmp_path, with_overlays(volcano_job(gang=9)) | overlay)
    assert cli(*UNSAFE, cwd=tmp_path / "repo").exit_code == 1
    assert (tmp_path / "base/job.yaml").read_text() == volcano_job(gang=9)


def test_fixing_repeats_until_it_settles(cli, tmp_path):
    write(tmp_path, volcano_job().replace("OnFailure", "onfailure").replace("minAvailable", "minAvailble"))
    assert cli(*UNSAFE).exit_code == 0
    assert (tmp_path / "job.yaml").read_text() == volcano_job()


def test_advice_is_taken_only_when_it_is_asked_for(cli, tmp_path):
    write(tmp_path, {"job.yaml": volcano_job(gang=9), "trainlint.yaml": "lint: {severity: {gangs: info}}\n"})
    cli(*UNSAFE)
    assert (tmp_path / "job.yaml").read_text() == volcano_job(gang=9)
    cli(*UNSAFE, "--select", "gang-exceeds-pods")
    assert (tmp_path / "job.yaml").read_text() == volcano_job()
