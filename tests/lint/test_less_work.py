"""A check of one file leaves alone what the rest of the repo would need."""

import subprocess
import sys

from support.repos import write
from support.samples import volcano_job
from trainlint import api
from trainlint.kinds.catalog import known_classes
from trainlint.lint.registry import built_in_rules
from trainlint.render.kustomize import Kustomizer

PLAIN_JOB = """
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: bert}
spec:
  runPolicy: {backoffLimit: 3}
  pytorchReplicaSpecs:
    Master: &role
      replicas: 1
      template:
        spec:
          containers:
            - {name: pytorch, image: "a:1", command: [python, /app/train.py], resources: {limits: {nvidia.com/gpu: 1}}}
    Worker: *role
---
apiVersion: kubeflow.org/v1
kind: TFJob
metadata: {name: wide}
spec:
  runPolicy: {backoffLimit: 3}
  tfReplicaSpecs:
    PS: {template: {spec: {containers: [{name: tensorflow, image: "a:1", command: [python, /app/serve.py]}]}}}
    Worker:
      template:
        spec:
          containers:
            - {name: tensorflow, image: "a:1", command: [python, /app/fit.py], resources: {limits: {nvidia.com/gpu: 1}}}
"""


def overlay(name):
    return {
        f"{name}/job.yaml": volcano_job(name),
        f"{name}/retries.yaml": "- {op: add, path: /spec/maxRetry, value: 5}",
        f"{name}/kustomization.yaml": "resources: [job.yaml]\npatches: [{path: retries.yaml, target: {kind: Job}}]",
    }


def test_other_kustomizations_are_not_parsed(tmp_path, monkeypatch):
    parsed, references = set(), Kustomizer.references
    monkeypatch.setattr(Kustomizer, "references", lambda self, folder: parsed.add(folder) or references(self, folder))
    assert api.check(write(tmp_path, overlay("bert") | overlay("llama")), ["bert/job.yaml"]).resources == 1
    assert parsed == {"bert"}


def test_a_wrong_guess_at_what_a_kustomization_includes_loses_no_unit(tmp_path):
    files = {
        "a/kustomization.yaml": "resources: [job.yaml]\n# - loose.yaml\n# - inner\n# - ../b\n",
        "a/job.yaml": volcano_job("a"),
        "a/loose.yaml": volcano_job("loose"),
        **overlay("a/inner"),
        "a/inner/job.yaml": volcano_job("inner"),
        **overlay("b"),
        "c/kustomization.yaml": "resources: [../d]\n",
        **overlay("d"),
    }
    result = api.check(write(tmp_path, files))
    assert (result.resources, result.units) == (5, {"overlay": 4, "file": 1})


def test_helm_and_flux_are_not_imported_for_a_repo_without_them(tmp_path):
    script = "import sys; from trainlint import api; assert api.check().resources; print(*sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", script], cwd=write(tmp_path, overlay("bert")), text=True)
    modules = set(output.split())
    assert "trainlint.policies.gangs.size" in modules
    assert not modules & {"trainlint.render.helm.chart", "trainlint.policies.flux.runs", "trainlint.kinds.flux"}


def test_a_plain_script_needs_no_launcher_and_no_other_operator(tmp_path):
    script = "import sys; from trainlint import api; assert api.check().resources; print(*sys.modules)"
    repo = write(tmp_path, {"job.yaml": PLAIN_JOB})
    modules = set(subprocess.check_output([sys.executable, "-c", script], cwd=repo, text=True).split())
    assert "trainlint.kinds.kubeflow" in modules
    assert not modules & {f"trainlint.{name}" for name in ("launch.argv", "kinds.volcano", "kinds.trainer")}


def test_every_alias_names_a_view():
    views = {base.__name__ for view in known_classes() for base in view.__mro__}
    assert {name for rule in built_in_rules().values() for name in rule.only_kinds} - views == set()


def test_only_the_crds_of_a_resource_s_group_are_read(tmp_path):
    crd = """
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: runs.GROUP}
    spec:
      group: GROUP
      scope: Namespaced
      names: {kind: Run, plural: runs}
      versions:
        - name: v1
          served: true
          storage: true
          schema: {openAPIV3Schema: {type: object, properties: {size: {type: integer}}}}
    """
    files = {f"{group}.yaml": crd.replace("GROUP", group) for group in ("ours.example", "theirs.example")}
    files["run.yaml"] = "{apiVersion: ours.example/v1, kind: Run, metadata: {name: bert}, size: two}"
    project = api.open_project(write(tmp_path, files))
    assert [found.rule for found in api.check(project, ["run.yaml"]).diagnostics] == ["wrong-type"]
    assert {unit.name for unit in project.units if unit.is_rendered} == {"run.yaml", "ours.example.yaml"}
