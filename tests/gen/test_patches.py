"""A spec's `patches`, and those that lead from a base to a run."""

from functools import reduce

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from support.generating import job, mistakes, objects, runs, spec
from trainlint.gen.patching import difference, patched

POLICY = "/spec/runPolicy"


def test_the_operations_apply_in_order():
    patches = [
        {"op": "test", "path": f"{POLICY}/cleanPodPolicy", "value": "Running"},
        {"op": "replace", "path": f"{POLICY}/backoffLimit", "value": 9},
        {"op": "move", "from": f"{POLICY}/backoffLimit", "path": f"{POLICY}/activeDeadlineSeconds"},
        {"op": "copy", "from": f"{POLICY}/activeDeadlineSeconds", "path": f"{POLICY}/backoffLimit"},
        {"op": "remove", "path": f"{POLICY}/cleanPodPolicy"},
        {"op": "add", "path": f"{POLICY}/suspend", "value": True},
    ]
    policy = job(spec(patches=patches))["spec"]["runPolicy"]
    assert policy == {"activeDeadlineSeconds": 9, "backoffLimit": 9, "suspend": True}


def test_a_patch_of_one_environment_stays_there():
    patch = {"op": "add", "path": f"{POLICY}/suspend", "value": True}
    built = runs(spec(environments={"dev": {"patches": [patch]}, "prod": {}}))
    assert ["suspend" in run["PyTorchJob"]["spec"]["runPolicy"] for run in built.values()] == [True, False]


def test_a_patch_can_name_the_runtime_or_the_experiment():
    patches = [
        {"op": "add", "path": "/spec/suspend", "value": True},
        {"op": "add", "path": "/spec/template/spec/network", "value": {}, "target": "runtime"},
        {"op": "add", "path": "/spec/trialTemplate/retain", "value": True, "target": "experiment"},
    ]
    run = objects(spec(backend="trainer", patches=patches, tune={"minimize": "loss", "parameters": {"lr": [1]}}))
    template = run["Experiment"]["spec"]["trialTemplate"]
    assert (template["retain"], template["trialSpec"]["spec"]["suspend"]) == (True, True)
    assert run["TrainingRuntime"]["spec"]["template"]["spec"]["network"] == {}


@pytest.mark.parametrize(
    ("patch", "expected"),
    [
        ("{op: remove, path: /spec/runpolicy}", "it has no runpolicy there; did you mean runPolicy?"),
        ("{op: add, path: /spec/a}", "add needs `value`"),
        ("{op: test, path: /kind, value: TFJob}", "/kind has another value"),
        ("{op: replace, path: /metadata/name, value: a}", "/metadata/name comes from the spec's own keys"),
        ("{op: remove, path: /metadata}", "/metadata/name comes from the spec's own keys"),
        ("{op: add, path: /metadata/labels, value: 1}", "labels and annotations must be maps"),
        ("{op: remove, path: /spec, target: runtime}", "this job has no runtime to patch; backend trainer makes one"),
    ],
)
def test_a_patch_that_does_not_fit(patch, expected):
    [mistake] = mistakes(spec(f"patches:\n- {patch}"))
    assert mistake.startswith("2: ")
    assert mistake.endswith(expected)


NAMES = st.sampled_from(["a", "b", "c", "a/b", "~0"])
VALUES = st.recursive(
    st.sampled_from([0, 1, True, False, "1", ""]),
    lambda inner: (
        st.dictionaries(NAMES, inner, max_size=2)
        | st.lists(inner | st.fixed_dictionaries({"name": NAMES, "value": inner}), max_size=3)
    ),
    max_leaves=6,
)


def _typed(value):
    """Tells 1 from true, as JSON does."""
    if isinstance(value, dict):
        return {key: _typed(entry) for key, entry in value.items()}
    return [*map(_typed, value)] if isinstance(value, list) else repr(value)


@given(VALUES, VALUES)
@example([{"a": 1}], [{"a": True}])
def test_the_difference_leads_from_one_to_the_other(before, after):
    old, new = ({"metadata": {}, "spec": value} for value in (before, after))
    assert _typed(reduce(patched, difference(old, new), old)) == _typed(new)
