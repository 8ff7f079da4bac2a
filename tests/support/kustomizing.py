"""Builds a folder in process, and with the real kustomize."""

import json
import subprocess

from trainlint.render.kustomize import Kustomizer
from trainlint.source.files import Files
from trainlint.source.loader import load
from trainlint.source.scalars import Dialect
from trainlint.source.text import Source


def render(root, folder="."):
    return Kustomizer(Files(str(root))).render(folder)


def values(output):
    """None if the build fails."""
    assert not output.unchecked
    return None if output.problems else [document.value for document in output.documents]


def real_values(folder):
    """None if the build fails."""
    done = subprocess.run(["kustomize", "build", folder], capture_output=True, check=False, encoding="utf-8")
    return None if done.returncode else parsed(done.stdout)


def parsed(text):
    return [document.value for document in load(Source("output", text), Dialect.KUBECTL).documents]


def strictly(documents):
    """For a comparison in which 1 is not true, and whose failure reads as a diff."""
    return json.dumps(documents, sort_keys=True, indent=1).splitlines()
