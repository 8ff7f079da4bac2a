"""A finding in a generated file points at the line that caused it."""

import json

import pytest

from support.generating import project, spec, write_overlays


def findings(cli):
    return json.loads(cli("check", "--format", "json").stdout)["findings"]


def causes(cli):
    """The line that each error or warning is traced to."""
    serious = [finding for finding in findings(cli) if finding["severity"] != "info"]
    assert all(finding["file"].startswith("overlays/") for finding in serious)
    return {"{file}:{line}".format(**finding["related"][-1]) for finding in serious}


@pytest.mark.parametrize("backend", ["kubeflow", "volcano", "trainer"])
@pytest.mark.parametrize(
    ("harmful", "line"),
    [
        ("memory: 512m", 3),
        ("image: registry.example.com/Team/train:1", 3),
        ("nodeSelector:\n  pool: a100\n  product: NVIDIA A100", 5),
        ("tolerations:\n- a\n- {key: b, operator: Exists, effect: Noschedule}", 5),
        ("devices:\n  rdma/hca: 1\n  example.com/fpga: 0.5", 5),
        ("labels:\n  team: ml\n  model: meta/llama", 5),
        ("podLabels:\n  team: ml\n  model: meta/llama", 5),
        ("pod:\n  subdomain: a\n  dnsPolicy: clusterfirst", 5),
        ("container:\n  tty: true\n  imagePullPolicy: always", 5),
        ("mounts:\n  /a: a\n  /b: {claim: b, subPath: ../x}", 5),
        ("env:\n  A: a\n  IP: {fieldRef: {fieldPath: status.podIp}}", 5),
        ("initContainers:\n- name: a\n  imagePullPolicy: always", 5),
        ("patches:\n- {op: add, path: /spec/nonsense, value: 1}", 4),
    ],
    ids=lambda value: str(value).partition(":")[0],
)
def test_a_harmful_value(cli, tmp_path, backend, harmful, line):
    write_overlays(tmp_path, project(spec(f"nodes: 2\ncommand: torchrun train.py\n{harmful}", backend=backend)))
    assert causes(cli) == {f"specs/job.yaml:{line}"}


@pytest.mark.parametrize(
    ("text", "config", "cause"),
    [
        ("memory: 1Gi\nenvironments:\n  dev:\n  prod: {memory: 512m}", "", "specs/job.yaml:4"),
        ("nodes: 2\nroles:\n  master: {memory: 1Gi}\n  worker: {memory: 512m}", "", "specs/job.yaml:4"),
        ("nodes: 1", "defaults:\n  memory: 512m", "trainlint.yaml:2"),
        ("machine: small", "machines:\n  small:\n    memory: 512m", "trainlint.yaml:3"),
        ("extends: _shared", "", "specs/_shared.yaml:2"),
        ("sweep: {size: [1Gi, 512m]}\nmemory: '{{ size }}'", "", "specs/job.yaml:2"),
        (
            "tune:\n  minimize: loss\n  algorithm: grid\n  parameters:\n    lr: {min: 0.1, max: 0.2}",
            "",
            "specs/job.yaml:5",
        ),
        ("tune: {minimize: loss, parameters: {lr: [1, 2]}}\nmemory: 512m", "", "specs/job.yaml:2"),
    ],
    ids=["environment", "role", "defaults", "machine", "extended", "sweep", "search-space", "trial"],
)
def test_the_layer_that_wins(cli, tmp_path, text, config, cause):
    files = {"specs/job.yaml": spec(text, command="python train.py"), "specs/_shared.yaml": "cpu: 1\nmemory: 512m"}
    write_overlays(tmp_path, project(files, config))
    assert causes(cli) == {cause}


NODE_POOL = """\
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: gpu}
spec: {template: {spec: {taints: [{key: reserved, effect: NoSchedule}]}}}
"""
REMEDIES = {"tolerations": ["reserved"], "podAnnotations": {"karpenter.sh/do-not-disrupt": "true"}}


@pytest.mark.parametrize("backend", ["kubeflow", "volcano", "trainer", "job", "jobset"])
@pytest.mark.parametrize("launcher", ["torchrun", "accelerate launch"])
def test_what_the_pods_lack_names_its_key_at_the_selector_that_needs_it(cli, tmp_path, backend, launcher):
    def marks(**keys):
        keys |= {"backend": backend, "command": f"{launcher} train.py | tee log", "nodes": 2, "gpus": 2}
        text = spec("nodeSelector: {karpenter.sh/nodepool: gpu}", **keys)
        write_overlays(tmp_path, project({"specs/job.yaml": text, "pool.yaml": NODE_POOL}))
        found = [finding["related"][-1] for finding in findings(cli) if finding["severity"] != "info"]
        return sorted((mark["line"], mark["message"].split("`")[1]) for mark in found)

    assert marks() == [(1, "podAnnotations"), (1, "tolerations")]
    assert marks(**REMEDIES) == []


def test_rays_head_is_not_taken_for_a_worker(cli, tmp_path):
    roles = "roles:\n  worker: {memory: 1Gi}\n  head: {memory: 512m}"
    write_overlays(tmp_path, project(spec(roles, "ray", command="python train.py")))
    assert causes(cli) == {"specs/job.yaml:3"}


@pytest.mark.parametrize("backend", ["kubeflow", "volcano", "trainer", "job", "jobset"])
@pytest.mark.parametrize(("retries", "expected"), [(3, set()), (0, {"specs/job.yaml:1"})])
def test_spot_nodes_need_retries_on_every_backend(cli, tmp_path, backend, retries, expected):
    keys = {"backend": backend, "command": "torchrun train.py", "nodes": 2, "gpus": 1, "retries": retries}
    write_overlays(tmp_path, project(spec("nodeSelector: {karpenter.sh/capacity-type: spot}", **keys)))
    assert causes(cli) == expected


def test_the_text_report_shows_the_spec_and_fix_leaves_the_overlay_alone(cli, tmp_path):
    write_overlays(tmp_path, project(spec("container: {imagePullPolicy: always}")))
    base = tmp_path / "overlays/job/base/job.yaml"
    before = base.read_bytes()
    result = cli("check", "--fix", "--unsafe-fixes")
    assert (result.exit_code, base.read_bytes()) == (1, before)
    assert "::: specs/job.yaml:1:30" in result.stdout
    assert "= fix" not in result.stdout


def test_a_value_that_every_role_gets_is_one_finding(cli, tmp_path):
    write_overlays(tmp_path, project(spec("memory: 512m\nnodes: 2")))
    assert len(findings(cli)) == 1


def test_an_ignore_stands_at_the_line_of_the_spec(cli, tmp_path):
    write_overlays(tmp_path, project(spec("memory: 512m")))
    rules = ", ".join({finding["rule"] for finding in findings(cli)})
    write_overlays(tmp_path, project(spec(f"memory: 512m  # trainlint: ignore[{rules}] on purpose")))
    assert findings(cli) == []


@pytest.mark.parametrize("text", [spec("memory: 1Gi"), "nodes: ["], ids=["fixed", "broken"])
def test_stale_output_is_not_blamed_on_a_value(cli, tmp_path, text):
    write_overlays(tmp_path, project(spec("memory: 512m")))
    (tmp_path / "specs/job.yaml").write_text(text)
    assert "run `trainlint gen`" in cli("check").stdout


def test_a_deleted_spec_is_not_named(cli, tmp_path):
    write_overlays(tmp_path, project(spec("memory: 512m")))
    (tmp_path / "specs/job.yaml").unlink()
    assert findings(cli)
    assert not any(mark["file"].startswith("specs/") for finding in findings(cli) for mark in finding["related"])
