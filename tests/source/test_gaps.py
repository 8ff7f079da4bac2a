"""A value that asks to be filled in turns its finding into a note, so no other value may pass for one."""

import pytest

from trainlint.source.gaps import is_gap
from trainlint.source.loader import load
from trainlint.source.scalars import Dialect
from trainlint.source.text import Source


@pytest.mark.parametrize(
    ("text", "path", "expected"),
    [
        ("env: [{name: MASTER_PORT}]", ("env", 0, "name"), False),
        ("args: [--nnodes=$WORLD_SIZE]", ("args", 0), False),
        ("args: ['--port=$(MASTER_PORT)']", ("args", 0), False),
        ("args: ['${NUM_NODES}']", ("args", 0), False),
        ("args: [WORLD_SIZE=2 torchrun train.py]", ("args", 0), False),
        ("args: [mpirun -x MASTER_PORT train]", ("args", 0), False),
        ("args: [--set=LR_DECAY]", ("args", 0), False),
        ("metadata: {name: Bert_Large}", ("metadata", "name"), False),
        ("{kind: ConfigMap, data: {NCCL_DEBUG: WARNING}}", ("data", "NCCL_DEBUG"), False),
        ("args: ['xargs -I{} echo']", ("args", 0), False),
        ("metadata: {name: a}\nspec:\n  accessModes:\n", ("spec", "accessModes"), False),
        ("metadata:\n  name:\nspec:\n  accessModes:\n", ("spec", "accessModes"), True),
        ("metadata: {annotations: NLB_ANNOTATIONS}", ("metadata", "annotations"), True),
        ("metadata: {name: 'pod-n{}'}", ("metadata", "name"), True),
        ("{kind: Secret, data: {key: BUCKETNAME}}", ("data", "key"), True),
        ("{kind: Secret, data: {key: $(base64 key)}}", ("data", "key"), True),
        ("serviceAccountName: KSA", ("serviceAccountName",), True),
        ("serviceAccountName: V_KSA", ("serviceAccountName",), True),
        ("metadata: {name: weights-V_ZONE-ro}", ("metadata", "name"), True),
        ("metadata: {name: RELEASE-NAME-redis}", ("metadata", "name"), True),
        ("args: [--nnodes=NUM_NODES]", ("args", 0), True),
        ("metadata: {name: JOB_NAME}", ("metadata", "name"), True),
        ("args: [[a, b]]", ("args",), False),
        ("parallelism: [[size]]", ("parallelism",), True),
        ("name: pod-[[index]]", ("name",), True),
        ("image: your-image", ("image",), True),
    ],
)
def test_what_is_a_gap(text, path, expected):
    [document] = load(Source("job.yaml", text), Dialect.KUBECTL).documents
    assert is_gap(document.at(*path)) is expected
