"""The text tools of the launch model, against the real ones."""

import subprocess

import pytest

from trainlint.launch.expansion import Expander
from trainlint.launch.shell import parse
from trainlint.launch.variables import Scope

HOSTS = "bert-worker-0.bert\nbert-worker-1.bert"


def printed(pipeline, text):
    return Expander(Scope().now(), read={"hosts": text}.get).output(parse(pipeline))


@pytest.mark.parametrize("text", [HOSTS, HOSTS + "\n", "a slots=2\n\nb  slots=2\n"])
@pytest.mark.parametrize(
    "pipeline",
    [
        'cat hosts | tr "\\n" ","',
        "cat hosts hosts | wc -l",
        "wc -w < hosts",
        "sed -n '$=' hosts",
        "paste -sd, hosts",
        "cat hosts | paste -s -d ',' -",
        "head -1 hosts | cut -d. -f 1",
        "tail -n +2 hosts | rev",
        "tail -n1 hosts | cut -d' ' -f2",
        "sed 's/$/ slots=2/' hosts",
        "sed -e 's/^/\"/;s/$/&:2222/g' hosts",
        "sed 's|.*-||' < hosts | sed 's/\\..*//'",
        "sed 's/[^0-9]//g' hosts",
        "awk '{print $1\":8\", $2}' hosts",
        "sed -n 2p hosts",
        "dirname $(realpath /etc/../etc/hosts)",
        "sed -E 's/.*-([0-9]+)/\\1+/' hosts",
        "sed 's/.*-\\([0-9]*\\)/(\\1)/;s/(1)/x/' hosts",
        "grep -c -v '^$' hosts",
        "grep -oE '[0-9]+' hosts",
        "grep -o '[0-9]*' hosts | tail -1",
        "awk -F- '{ print $NF }' hosts",
        "echo a   'b  c' | tr ' ' '\\n'",
    ],
)
def test_prints_what_the_real_tools_print(tmp_path, pipeline, text):
    (tmp_path / "hosts").write_text(text)
    assert printed(pipeline, text) == subprocess.check_output(["sh", "-c", pipeline], cwd=tmp_path, text=True)


@pytest.mark.parametrize(
    "pipeline",
    [
        "cat other",
        "cat hosts | sort",
        "cat hosts; echo a",
        "echo -n a",
        "wc -l hosts",
        "tr -d a < hosts",
        "tr a-z A-Z < hosts",
        "sed -E 's/(a+)+/b/' hosts",
        "sed 's/.*.*.*x//' hosts",
        "grep 'a\\|b' hosts",
        "sed 's/[z-a]//' hosts",
        "sed 's/a/b/' -i hosts",
        "awk 'NR==1' hosts",
        "cut -f1,2 -d. hosts",
    ],
)
def test_other_forms_are_unknown(pipeline):
    assert printed(pipeline, HOSTS) is None
