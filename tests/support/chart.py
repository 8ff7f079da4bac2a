"""Runs the real helm on the project's chart."""

import json
import os
import subprocess
from pathlib import Path

import yaml

CHART = Path(__file__).parents[2] / "charts" / "training-platform"


def helm(*arguments, values=None, kubeconfig=os.devnull):
    given = [] if values is None else ["--values", "-"]
    env = {**os.environ, "KUBECONFIG": kubeconfig}
    command = ["helm", *arguments, *given]
    return subprocess.run(command, input=json.dumps(values), env=env, capture_output=True, text=True, timeout=120)


def rendered(values):
    done = helm("template", "platform", CHART, values=values)
    assert done.returncode == 0, done.stderr
    return [document for document in yaml.safe_load_all(done.stdout) if document]


def volcano(version, argocd=None, **cleanup):
    values = {"volcano": {"version": version, "cleanup": cleanup}}
    return values | ({"argocd": {"enabled": True, "version": argocd}} if argocd else {})
