"""The CI pipelines that `init --ci` writes. Both validators run offline."""

import re
import shlex
import shutil
import subprocess
import sys
import sysconfig

import click
import pytest

from support.repos import write
from trainlint.cli import main
from trainlint.gen.argocd.pipelines import PIPELINES, pipeline_files


def validate(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(("provider", "schema"), [("github", "github-workflows"), ("gitlab", "gitlab-ci")])
def test_passes_its_providers_schema(tmp_path, provider, schema):
    write(tmp_path, pipeline_files(provider))
    validate(sys.executable, "-m", "check_jsonschema", "--builtin-schema", schema, PIPELINES[provider], cwd=tmp_path)


def test_zizmor_finds_nothing_even_when_pedantic(tmp_path):
    write(tmp_path, pipeline_files("github"))
    zizmor = shutil.which("zizmor", path=sysconfig.get_path("scripts")) or "zizmor"
    validate(zizmor, "--offline", "--persona", "pedantic", PIPELINES["github"], cwd=tmp_path)


@pytest.mark.parametrize("provider", PIPELINES)
def test_calls_each_command_with_options_that_it_has(provider):
    text = pipeline_files(provider)[PIPELINES[provider]]
    calls = [shlex.split(call) for call in re.findall(r"(?:run:|-|then|^ +) trainlint ([^>;\n]+)", text, re.MULTILINE)]
    assert {name for name, *_ in calls} == {"check", "gen", "argocd", "plan"}
    for name, *arguments in calls:
        main.get_command(click.Context(main), name).make_context(name, arguments)
