"""The commands that the docs show do what the docs say."""

import os
import re
import subprocess
from textwrap import dedent

import pytest

from support.places import REPOSITORY
from support.repos import write
from support.samples import RESIZED_GANG

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").rglob("*.md"))]
AUTHOR = {f"GIT_{role}_{key}": "a@example.com" for role in ("AUTHOR", "COMMITTER") for key in ("NAME", "EMAIL")}


def blocks(page):
    found = re.findall(r"^ *```(\w+)\n(.*?)^ *```", (REPOSITORY / page).read_text(), re.DOTALL | re.MULTILINE)
    return [(language, dedent(text)) for language, text in found]


def run(line, folder):
    return subprocess.run(line, shell=True, cwd=folder, env=os.environ | AUTHOR, capture_output=True)


def follow(page, folder, skipping=()):
    """Writes the files and runs the commands, in the order of the page. Gives how many commands that was."""
    commands = 0
    for language, text in blocks(page):
        if language == "yaml" and (name := re.match(r"# (\S+\.yaml)\n", text)):
            write(folder, {name[1]: text})
        steps = {
            "sh": [(line, "...\n") for line in text.splitlines() if not line.startswith(skipping)],
            "console": re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE),
        }
        for line, shown in steps.get(language, ()):
            result = run(line, folder)
            assert result.returncode == 0, (line, result.stdout, result.stderr)
            assert re.fullmatch(".*".join(map(re.escape, shown.split("...\n"))), result.stdout.decode(), re.DOTALL), (
                line
            )
            commands += 1
    return commands


def test_the_readme(tmp_path):
    assert follow("README.md", tmp_path, skipping=("pip ", "make "))
    assert list(tmp_path.glob("overlays/bert/*/kustomization.yaml"))


def test_the_finding_in_the_readme(cli, tmp_path):
    write(tmp_path, RESIZED_GANG)
    assert cli("check").stdout.startswith(dict(blocks("README.md"))["text"])


@pytest.mark.needs("git")
def test_the_quick_start(tmp_path):
    assert follow("docs/quickstart.md", tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    for target, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
