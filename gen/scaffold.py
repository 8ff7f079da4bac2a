"""The files that start a project."""

import json

from trainlint.config.root import CONFIG_NAME
from trainlint.config.schemas import config_schema, spec_schema_for_editors
from trainlint.kinds.targets import Targets
from trainlint.source.writer import dump_inline

from .spec.library import FOLDER

EXAMPLE_REPO = "https://git.example.com/ml/training.git"
_CONFIG_SCHEMA = ".trainlint/config.schema.json"
_SPEC_SCHEMA = ".trainlint/spec.schema.json"

_CONFIG = """\
# yaml-language-server: $schema=./{schema}

# The versions on your cluster. One that is left out stands for its newest known release.
{targets}

argocd:
  repo: {repo}
  revision: HEAD
  project: training

# Spec keys for every job. Editing them starts a new run of each job that inherits the change.
defaults: {{}}

# Spec keys too, which win over a spec's own; and `targets` and `cluster`, where they differ.
environments:
  dev: {{namespace: ml-dev, onChange: replace}}
  prod: {{namespace: ml-prod}}
"""
_NO_TARGETS = """\
# targets:
#   training-operator: "1.9"
#   volcano: "1.15\""""
_SPEC = """\
# yaml-language-server: $schema=../{schema}
framework: pytorch
backend: {backend}  # kubeflow, volcano or trainer
image: registry.example.com/ml/train:1.0.0
command: torchrun train.py --out /tmp/$(RUN_NAME)
nodes: 2
gpus: 1  # on each node
cpu: 4
memory: 16Gi
environments:
  dev: {{}}
  prod: {{nodes: 4, gpus: 8, cpu: 32, memory: 256Gi}}
"""
_OPERATORS = {"training-operator": "kubeflow", "trainer": "trainer", "volcano": "volcano"}


def config_files(repo: str, targets: Targets) -> dict[str, str]:
    versions = "".join(f'\n  {component}: "{version}"' for component, version in sorted(targets.chosen.items()))
    written = f"targets:{versions}" if versions else _NO_TARGETS
    return {CONFIG_NAME: _CONFIG.format(schema=_CONFIG_SCHEMA, targets=written, repo=dump_inline(repo))}


def first_spec(targets: Targets, with_environments: bool) -> dict[str, str]:
    """It uses an operator that the cluster is known to have."""
    backend = next((backend for operator, backend in _OPERATORS.items() if operator in targets), "kubeflow")
    text = _SPEC.format(schema=_SPEC_SCHEMA, backend=backend)
    return {f"{FOLDER}/example.yaml": text if with_environments else text.partition("environments:")[0]}


def schema_files() -> dict[str, str]:
    schemas = {_CONFIG_SCHEMA: config_schema(), _SPEC_SCHEMA: spec_schema_for_editors()}
    return {name: json.dumps(schema, indent=2) + "\n" for name, schema in schemas.items()}
