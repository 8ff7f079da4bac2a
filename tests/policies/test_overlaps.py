"""A mistake that two rules can see gives one finding."""

import pytest

from support.kubeflow import container, job, role
from support.linting import lint
from support.scheduling import task, template, volcano_job
from trainlint.lint.registry import all_rules

PLAIN_PYTHON = {"Worker": role(2, container(["python", "train.py", "--rank=$(RANK)"]))}
ELASTIC = {"minReplicas": 1, "maxReplicas": 2}
PEER = volcano_job(
    task(pod=template("train --peers $VC_WORKER_HOSTS --master bert-worker-0.bert")), plugins={"env": []}
)


@pytest.mark.parametrize(
    ("manifest", "kept", "dropped"),
    [
        (job("PyTorchJob", PLAIN_PYTHON), "workers-without-master", "variable-not-injected"),
        (
            job("PyTorchJob", PLAIN_PYTHON, elasticPolicy=ELASTIC),
            "pytorchjob-without-torchrun",
            "variable-not-injected",
        ),
        (PEER, "unresolved-task-address", "missing-volcano-plugin"),
    ],
)
def test_only_the_rule_that_says_more_reports(manifest, kept, dropped):
    assert lint(manifest, all_rules()[dropped])
    assert {kept, dropped} & {found.rule for found in lint(manifest)} == {kept}
