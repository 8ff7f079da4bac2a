import pytest

from support.linting import paths
from trainlint.policies.gangs.size import gang_exceeds_pods


def volcano_job(min_available, replicas):
    tasks = [{"name": f"task{index}", "replicas": count} for index, count in enumerate(replicas)]
    spec = {"minAvailable": min_available, "tasks": tasks}
    return {"apiVersion": "batch.volcano.sh/v1alpha1", "kind": "Job", "metadata": {"name": "bert"}, "spec": spec}


@pytest.mark.parametrize(
    ("min_available", "replicas", "expected"),
    [
        pytest.param(None, [4], [], id="left-out"),
        pytest.param(5, [1, 4], [], id="tasks-add-up"),
        pytest.param("six", [4], [], id="wrong-type-is-the-schemas-finding"),
        pytest.param(6, [1, "${WORKERS}"], [], id="unknown-count"),
        pytest.param(6, [1, 4], ["spec.minAvailable"], id="one-too-many"),
    ],
)
def test_gang_exceeds_pods(min_available, replicas, expected):
    assert paths(volcano_job(min_available, replicas), gang_exceeds_pods) == expected
