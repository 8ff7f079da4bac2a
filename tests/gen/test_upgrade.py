"""An upgrade edits no run. `released/` is a project as the first release wrote it: never regenerate it."""

import hashlib
import json
import shutil
from itertools import product

import pytest
import yaml

from support.flux import kustomization
from support.generating import EVERY_KEY, built_by_kustomize, generate_in, project, rendered, spec
from support.inputs import commit
from support.places import REPOSITORY
from support.repos import write
from trainlint.gen import backends, overlays
from trainlint.gen.lock import record
from trainlint.gen.objects import KEEP_MARKS
from trainlint.source.problems import InputError

RELEASED = REPOSITORY / "tests/gen/released"
# For each revision of the generator, a digest of what it writes. Add a line; never edit one.
OUTPUT = {
    0: "650850e872caf112",
    1: "956f1782eb75c2f0",
    2: "046513b5e6f2adb2",
    3: "92315a6c7f543afb",
    4: "b594fc911039e489",
    5: "510a1697aebdbb18",
    6: "93ce47c7137cff6a",
    7: "2fa15c191f895339",
    8: "b863ae061c9aa3e6",
    9: "0ceb5af3482ec94a",
    10: "692c938f53f110fe",
}
NEW_LABEL = "example.com/generator"


def tree(root):
    paths = (path for folder in ("overlays", "argocd") for path in (root / folder).rglob("*.yaml"))
    return {path.relative_to(root).as_posix(): path.read_text() for path in paths}


def renders(root):
    folders = [name.rpartition("/")[0] for name, text in tree(root).items() if "# Run: " in text]
    return {folder.removeprefix("overlays/"): rendered(root, folder) for folder in folders}


def edit(root, name, old, new):
    text = (root / name).read_text()
    assert old in text
    (root / name).write_text(text.replace(old, new))


def effects(cli):
    return [effect["action"] for effect in json.loads(cli("plan", "HEAD", "--format", "json").stdout)["effects"]]


def is_new(objects):
    return any(NEW_LABEL in manifest["metadata"].get("labels", {}) for manifest in objects)


@pytest.fixture
def change_generator(monkeypatch):
    """Each call gives other labels, start scripts and variables, and another layout of the patches."""

    def change(raises_revision=True):
        build, line, mark = backends.build, overlays._line, f"after-{record.REVISION}"

        def changed(value):
            if isinstance(value, list):
                return [changed(item) for item in value]
            if not isinstance(value, dict):
                return value
            value = {key: changed(entry) for key, entry in value.items()}
            if "command" in value:
                env = [*value.get("env", ()), {"name": mark.upper().replace("-", "_"), "value": "1"}]
                value |= {"command": ["tini", "--", *value["command"]], "env": env}
            return value

        def changed_build(run):
            built = build(run)
            job = changed(built.job)
            job["metadata"]["labels"] = job["metadata"].get("labels", {}) | {NEW_LABEL: mark}
            return built._replace(job=job)

        monkeypatch.setattr(backends, "build", changed_build)
        monkeypatch.setattr(overlays, "_line", lambda operation: line(dict(reversed(operation.items()))))
        monkeypatch.setattr(record, "REVISION", record.REVISION + raises_revision)

    return change


@pytest.fixture
def released(tmp_path):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
    return tmp_path


@pytest.fixture(params=["first release", "recorded"])
def root(request, cli, released, change_generator):
    """The project after an upgrade, with runs that have no record or with runs that have one."""
    if request.param == "recorded":
        change_generator()
        assert cli("gen", "--refresh").exit_code == 0
    change_generator()
    return released


def _launchers(framework):
    others = ("python", "accelerate launch", "deepspeed", "horovodrun", "mpirun")
    return ("torchrun", *(others if framework in ("pytorch", "mpi") else ()))


def test_a_change_of_the_output_raises_the_revision(tmp_path):
    """It covers each framework and each backend. Add to it together with a revision."""
    frameworks = ("pytorch", "tensorflow", "mxnet", "mpi", "horovod", "xgboost", "paddle", "jax")
    pairs = [*product(frameworks, ("kubeflow", "trainer", "volcano")), ("ray", "ray")]
    pairs += [("pytorch", "job"), ("none", "job"), ("jax", "jobset")]
    jobs = [{"framework": framework, "backend": backend} for framework, backend in pairs]
    jobs = [job | {"command": f"{name} train.py"} for job in jobs for name in _launchers(job["framework"])]
    unfit = ("framework", "backend", "command", "patches", "roles", "workers", "processesPerNode", "sidecars", "queue")
    full = {key: value for key, value in yaml.safe_load(EVERY_KEY).items() if key not in unfit}
    variants = [{}, full, {"nodes": 2, "queue": "q", "sidecars": [{"name": "a"}], "command": "a | b"}]
    variants += [{"nodes": 2, "command": "source a && b\nc &\nwait"}]
    variants += [{"nodes": 2, "tune": {"minimize": "loss", "parameters": {"lr": [1]}}}, {"elastic": [1, 2]}]
    oldest = {"training-operator": "1.5", "trainer": "2.0", "volcano": "1.5"}
    newest = {"training-operator": "1.9", "trainer": "2.3", "volcano": "1.15", "mpi-operator": "0.8", "kueue": "0.19"}
    digest, built = hashlib.sha256(), 0
    for targets, job, keys in product((oldest, newest), jobs, variants):
        files = project({"specs/job.yaml": spec(**job | keys), "train.py": "1"}, **targets)
        try:
            digest.update(json.dumps(generate_in(write(tmp_path, files)).files).encode())
            built += 1
        except InputError:
            continue
    assert built > 200
    assert digest.hexdigest()[:16] == OUTPUT.get(record.REVISION), (
        "gen writes something else now: raise REVISION in gen/lock/record.py, and add this digest to OUTPUT"
    )


@pytest.mark.parametrize("is_changed", [False, True], ids=["today's generator", "one changed on purpose"])
def test_the_released_project_stays_as_it_is(cli, released, change_generator, is_changed):
    commit(released)
    before = renders(released)
    if is_changed:
        change_generator()
    assert cli("gen", "--check").exit_code == 0
    assert (cli("gen").exit_code, cli("argocd").exit_code) == (0, 0)
    assert renders(released) == before
    assert len(before) == 9
    assert effects(cli) == []
    known = yaml.safe_load((released / ".trainlint-baseline.yaml").read_text())["findings"]
    hidden = {entry["rule"] for entries in known.values() for entry in entries}

    def found(*flags):
        return {finding["rule"] for finding in json.loads(cli("check", "--format=json", *flags).stdout)["findings"]}

    assert found("--no-baseline") - found() == hidden


def test_no_file_changes_and_gen_says_what_a_refresh_would_do(cli, root):
    before = tree(root)
    result = cli("gen")
    assert (result.stdout, tree(root)) == ("5 specs, 9 runs: up to date. 0 new runs.\n", before)
    assert "the run stays as it is written" in result.stderr  # Today's generator rejects the spec resnet.
    assert "8 runs keep the output of another trainlint" in result.stderr
    assert (cli("gen", "--refresh", "--check").exit_code, tree(root)) == (1, before)


def test_a_refresh_rewrites_the_named_spec_under_its_names_and_plan_shows_it(cli, root):
    commit(root)
    before = renders(root)
    assert "0 new runs" in cli("gen", "--refresh", "specs/bert.yaml").stdout
    after = renders(root)
    assert {folder for folder in after if after[folder] != before[folder]} == {"bert/dev", "bert/prod"}
    assert len(effects(cli)) == 2
    result = cli("gen", "--check")
    assert (result.exit_code, "6 runs keep" in result.stderr) == (0, True)


@pytest.mark.parametrize(
    ("name", "old", "new", "changed"),
    [
        pytest.param("bert", "gpus: 1,", "gpus: 2,", ["bert/dev"], id="environment"),
        pytest.param("bert", "nodes: 2", "nodes: 4", ["bert/dev", "bert/prod"], id="all"),
        pytest.param("whisper", "dev: {}", "dev: {files: {/etc/train.toml: null}}", ["whisper/dev"], id="object-goes"),
        pytest.param("whisper", "dev: {}", "dev: {backend: kubeflow}", ["whisper/dev"], id="backend"),
        pytest.param("llama", "3e-4]", "3e-4, 1]", ["llama/prod/lr-1"], id="sweep-point"),
        pytest.param(
            "llama", "[prod]", "[prod, dev]", ["llama/dev/lr-1e-4", "llama/dev/lr-3e-4"], id="new-environment"
        ),
        pytest.param(
            "allreduce", "nodes: 2", "nodes: 3\nenvironments: {dev: , prod: {nodes: 2}}", ["allreduce/dev"], id="base"
        ),
    ],
)
def test_only_a_new_run_gets_the_new_output(cli, root, name, old, new, changed):
    before = renders(root)
    edit(root, f"specs/{name}.yaml", old, new)
    assert (cli("gen", "--check").exit_code, cli("gen").exit_code, cli("gen", "--check").exit_code) == (1, 0, 0)
    after = renders(root)
    assert sorted(folder for folder in after if after[folder] != before.get(folder)) == changed
    cli("gen", "--refresh")
    fresh = renders(root)
    assert sorted(folder for folder in after if after[folder] == fresh[folder] and "resnet" not in folder) == changed


@pytest.mark.needs("kustomize")
def test_kustomize_builds_a_new_run_on_an_old_base(cli, root):
    edit(root, "specs/bert.yaml", "gpus: 1,", "gpus: 2,")
    cli("gen")
    assert is_new(built_by_kustomize(root / "overlays/bert/dev"))
    assert built_by_kustomize(root / "overlays/bert/dev") == rendered(root, "overlays/bert/dev")


def test_a_run_that_moves_to_another_folder_stays_as_it_is(cli, root):
    before = renders(root)
    edit(root, "trainlint.yaml", "  prod:", "  live:")
    for name, text in (("bert", "prod:"), ("whisper", "prod:"), ("llama", "prod]")):
        edit(root, f"specs/{name}.yaml", text, text.replace("prod", "live"))
    (root / "specs/bert.yaml").rename(root / "specs/bert.yml")
    assert (cli("gen").exit_code, cli("gen", "--check").exit_code) == (0, 0)
    assert renders(root) == {folder.replace("prod", "live"): objects for folder, objects in before.items()}


@pytest.mark.parametrize(
    ("name", "old", "new", "key", "entries"),
    [
        ("bert", "team: nlp", "team: speech, cost: a", "labels", {"team": "speech", "cost": "a"}),
        ("bert", "labels: {team: nlp}", "", "labels", {"team": None}),
        ("whisper", "nodes: 2", "nodes: 2\nlabels: {a: b}", "labels", {"a": "b"}),
        (
            "whisper",
            "retries: 1",
            "retries: 1, onChange: replace",
            "annotations",
            dict.fromkeys(KEEP_MARKS),
        ),
    ],
)
def test_a_value_outside_the_name_changes_only_its_own_field(cli, root, name, old, new, key, entries):
    expected = renders(root)[f"{name}/prod"]
    for metadata in (manifest["metadata"] for manifest in expected):
        merged = metadata.pop(key, {}) | entries
        if left := {label: value for label, value in merged.items() if value}:
            metadata[key] = left
    edit(root, f"specs/{name}.yaml", old, new)
    assert (cli("gen", "--check").exit_code, cli("gen").exit_code, cli("gen", "--check").exit_code) == (1, 0, 0)
    assert renders(root)[f"{name}/prod"] == expected


def test_other_targets_do_not_bring_in_a_new_generator(cli, root):
    edit(root, "trainlint.yaml", 'training-operator: "1.8"', 'training-operator: "1.6"')
    edit(root, "trainlint.yaml", 'kueue: "0.14", ', "")
    assert cli("gen", "--check").exit_code == 0


def test_other_targets_change_a_run_of_this_generator(cli, root):
    cli("gen", "--refresh")
    edit(root, "trainlint.yaml", 'argo-cd: "3.5"', 'argo-cd: "3.4"')
    assert cli("gen", "--check").exit_code == 0
    edit(root, "trainlint.yaml", ', mpi-operator: "0.8"', "")
    assert cli("gen").exit_code == 0
    assert renders(root)["allreduce/prod"][0]["apiVersion"] == "kubeflow.org/v1"


def test_a_recorded_run_survives_a_revision_that_was_not_raised(cli, root, change_generator):
    cli("gen", "--refresh")
    change_generator(raises_revision=False)
    assert cli("gen", "--check").exit_code == 0


def test_a_spec_that_the_new_generator_rejects_keeps_its_run(cli, root, monkeypatch):
    build = backends.build
    monkeypatch.setattr(backends, "build", lambda run: run.reject("command", "not so") or build(run))
    result = cli("gen", "--check")
    assert (result.exit_code, "warning[spec]: not so" in result.stderr) == (0, True)
    edit(root, "specs/bert.yaml", "gpus: 1,", "gpus: 2,")
    assert "error[spec]: not so" in cli("gen").stderr


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("bert/base/job.yaml", "train:1.0.0", "train:2.0.0"),
        ("bert/base/job.yaml", "replicas: 1", "replicas: 9"),
        ("bert/base/job.yaml", "train.py", "other.py"),
        ("bert/base/job.yaml", "claimName: checkpoints", "claimName: other"),
        ("bert/base/job.yaml", "spec:\n", "spec: [\n"),
        ("bert/prod/kustomization.yaml", "960Gi", "900Gi"),
        ("bert/prod/kustomization.yaml", "../base", "../../whisper/base"),
        ("whisper/base/files.yaml", "epochs = 3", "epochs = 30"),
    ],
)
def test_a_hand_edit_is_found_and_only_a_refresh_overwrites_it(cli, root, name, old, new):
    edit(root, f"overlays/{name}", old, new)
    before = tree(root)
    result = cli("gen")
    assert (result.exit_code, "edited by hand" in result.stderr, tree(root)) == (1, True, before)
    assert (cli("gen", "--refresh").exit_code, cli("gen", "--check").exit_code) == (0, 0)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("bert/base/job.yaml", "\nspec:\n", "\nspec:  # mine\n"),
        ("bert/prod/kustomization.yaml", "namespace: ml-prod", "namespace: other"),
        ("bert/prod/kustomization.yaml", "resources:", "namePrefix: a\nresources:"),
        ("llama/prod/kustomization.yaml", "- lr-1e-4\n", ""),
    ],
)
def test_a_hand_edit_around_the_objects_is_undone(cli, root, name, old, new):
    before = renders(root)
    edit(root, f"overlays/{name}", old, new)
    assert (cli("gen", "--check").exit_code, cli("gen").exit_code, cli("gen", "--check").exit_code) == (1, 0, 0)
    assert renders(root) == before


@pytest.mark.parametrize("has_record", [False, True])
def test_a_hand_edit_is_undone_where_the_new_generator_gives_the_same_run(cli, released, monkeypatch, has_record):
    monkeypatch.setattr(record, "REVISION", int(has_record))
    cli("gen", "--refresh", "specs/bert.yaml")
    before = renders(released)
    monkeypatch.setattr(record, "REVISION", 2)
    edit(released, "overlays/bert/base/job.yaml", "train:1.0.0", "train:2.0.0")
    assert (cli("gen", "--check").exit_code, cli("gen").exit_code, renders(released)) == (1, 0, before)


def test_any_hand_edit_of_a_recorded_run_is_found(cli, root, change_generator):
    cli("gen", "--refresh")
    change_generator()
    edit(root, "overlays/bert/base/job.yaml", "restartPolicy: OnFailure", "restartPolicy: Never")
    assert "edited by hand" in cli("gen", "--check").stderr


def test_a_finding_in_a_kept_run_still_leads_to_its_line_of_the_spec(cli, root):
    findings = json.loads(cli("check", "overlays/bert", "--format=json", "--no-baseline").stdout)["findings"]
    [mark] = (finding["related"][-1] for finding in findings if finding["rule"] == "memory-in-bytes")
    assert (mark["file"], mark["line"]) == ("specs/bert.yaml", 8)


def test_a_released_run_is_not_edited_for_flux_and_check_says_what_keeps_it(cli, released):
    write(released, {"flux.yaml": kustomization(path="./overlays/bert/prod")})
    assert cli("gen", "--check").exit_code == 0
    assert "set prune: false" in cli("check", "--select", "flux").stdout
