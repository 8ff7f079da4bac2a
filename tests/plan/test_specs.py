"""Plans of generated repos."""

import pytest

from support.planning import URL, application

SPEC = "framework: pytorch\nimage: train:1\ncommand: torchrun train.py\nnodes: 2\ngpus: 4\nenv: {LR: 1e-4}\n"
CHANGED = SPEC.replace("1e-4", "3e-4")
DELIVERY = {"with": {"app.yaml": application(path="overlays/bert/default")}, "without": {}}


def actions(repo):
    return [effect["action"] for effect in repo.plan()["effects"]]


@pytest.mark.parametrize("applications", DELIVERY)
@pytest.mark.parametrize(("policy", "expected"), [("keep", ["start", "keep"]), ("replace", ["kill", "start"])])
def test_a_changed_spec_starts_a_run(repo, applications, policy, expected):
    repo.commit({"specs/bert.yaml": f"{SPEC}onChange: {policy}", **DELIVERY[applications]})
    repo.edit({"specs/bert.yaml": f"{CHANGED}onChange: {policy}"})
    effects = repo.plan()["effects"]
    assert [effect["action"] for effect in effects] == expected
    start, old = sorted(effects, key=lambda effect: effect["action"] != "start")
    assert (start["pods"], start["gpus"], start["follows"]) == (2, 8, old["resource"]["name"])
    assert {(change["old"], change["new"]) for change in start["changes"]} == {("1e-4", "3e-4")}
    assert repo.run("--fail-on", "kill").exit_code == (policy == "replace")
    assert repo.run("--fail-on", "refused").exit_code == 0


def test_a_comment_or_a_reordered_key_plans_nothing(repo):
    repo.commit({"specs/bert.yaml": SPEC})
    repo.edit({"specs/bert.yaml": "# BERT\n" + "\n".join(reversed(SPEC.splitlines()))})
    plan = repo.plan()
    assert (plan["effects"], plan["notes"]) == ([], [])
    assert repo.run().stdout == f"No changes to any run since {plan['base'][:8]}.\n"


def test_a_label_starts_nothing(repo):
    repo.commit({"specs/bert.yaml": SPEC}).edit({"specs/bert.yaml": SPEC + "labels: {team: nlp}"})
    assert actions(repo) == ["update"]


def test_the_old_run_decides_whether_it_is_kept(repo):
    repo.commit({"specs/bert.yaml": SPEC + "onChange: replace"}).edit({"specs/bert.yaml": CHANGED})
    assert actions(repo) == ["kill", "start"]


@pytest.mark.parametrize(("policy", "expected"), [("keep", ["keep", "update"]), ("replace", ["kill", "rerun"])])
def test_a_revert_runs_again_only_what_was_pruned(repo, policy, expected):
    for spec in (SPEC, CHANGED):
        repo.commit({"specs/bert.yaml": f"{spec}onChange: {policy}"})
    assert actions(repo.edit({"specs/bert.yaml": f"{SPEC}onChange: {policy}"})) == expected


def test_a_new_point_leaves_the_rest_of_a_sweep_alone(repo):
    spec = SPEC.replace("1e-4", "'{{ lr }}'")
    repo.commit({"specs/bert.yaml": spec + "sweep: {lr: [1, 2]}"})
    assert actions(repo.edit({"specs/bert.yaml": spec + "sweep: {lr: [3, 1, 2]}"})) == ["start"]
    effects = repo.edit({"specs/bert.yaml": spec.replace("train:1", "train:2") + "sweep: {lr: [1, 2]}"}).plan()[
        "effects"
    ]
    assert {change["new"] for effect in effects for change in effect["changes"]} == {"train:2"}


def test_an_upgrade_that_changes_the_output_under_the_same_name_is_reported(repo):
    repo.commit({"specs/bert.yaml": SPEC, "trainlint.yaml": "targets: {training-operator: '1.6'}"})
    assert actions(repo.edit({"trainlint.yaml": "targets: {training-operator: '1.8'}"})) == ["update"]


def test_an_experiment_counts_the_trials_that_run_at_once(repo):
    repo.commit({"README.md": "Jobs"})
    repo.edit({"specs/bert.yaml": SPEC + "tune: {minimize: loss, parallel: 3, parameters: {lr: [1, 2, 3, 4]}}"})
    [effect] = repo.plan()["effects"]
    assert (effect["resource"]["kind"], effect["pods"], effect["gpus"]) == ("Experiment", 6, 24)


@pytest.mark.parametrize(("spec", "words"), [(CHANGED, "overlays are stale"), (SPEC + "gpu: 1", "has a mistake")])
def test_a_spec_that_was_not_expanded_gets_a_note(repo, spec, words):
    repo.commit({"specs/bert.yaml": SPEC})
    (repo.root / "specs/bert.yaml").write_text(spec)
    assert words in repo.run().stdout


@pytest.mark.parametrize("as_a_set", ["false", "true"])
def test_with_what_argocd_writes(repo, as_a_set):
    def edit(files):
        assert repo.edit(files).cli("argocd", cwd=repo.root).exit_code == 0

    environments = "environments: {dev: {namespace: dev, onChange: replace}, prod: {namespace: prod}}"
    config = f"argocd: {{repo: '{URL}', applicationSet: {as_a_set}}}\n{environments}"
    edit({"trainlint.yaml": config, "specs/bert.yaml": SPEC, "specs/old.yaml": SPEC})
    repo.commit({})
    edit({"specs/bert.yaml": CHANGED, "specs/old.yaml": None, "specs/new.yaml": SPEC})
    assert [f"{effect['action']} {effect['unit']}" for effect in repo.plan()["effects"]] == [
        "kill overlays/bert/dev",
        *(f"start overlays/{unit}" for unit in ("bert/dev", "bert/prod", "new/dev", "new/prod")),
        *(f"keep overlays/{unit}" for unit in ("bert/prod", "old/dev", "old/prod")),
    ]


def test_a_renamed_spec_trains_again(repo):
    repo.commit({"specs/bert.yaml": SPEC}).edit({"specs/bert.yaml": None, "specs/roberta.yaml": SPEC})
    again, kept = repo.plan()["effects"]
    assert (again["action"], kept["action"], again["follows"]) == ("start", "keep", kept["resource"]["name"])
    assert "only been renamed" in again["reason"]


def test_a_mounted_file_that_was_not_expanded_gets_a_note(repo):
    repo.commit({"specs/bert.yaml": SPEC + "files: {/etc/train.json: train.json}", "train.json": "{}"})
    assert repo.edit({"README.md": "Jobs"}).plan()["notes"] == []
    (repo.root / "train.json").write_text("[]")
    assert "overlays are stale" in repo.run().stdout
