"""Our schemas say what upstream's CRDs say, at every release."""

import json
import re
from functools import cache

import pytest

from support.places import CRDS
from trainlint.kinds.schemas.openapi import translate
from trainlint.kinds.schemas.shapes import KEYS, RULE
from trainlint.kinds.schemas.sources import component_schema
from trainlint.kinds.targets import Version

pytestmark = pytest.mark.needs("shared")

COVERED = {
    "training-operator": {"PyTorchJob", "TFJob", "MXJob", "XGBoostJob", "PaddleJob", "JAXJob", "MPIJob"},
    "mpi-operator": {"MPIJob"},
    "volcano": {"Job", "CronJob", "Queue", "PodGroup"},
    "jobset": {"JobSet"},
    "trainer": {"TrainJob", "TrainingRuntime", "ClusterTrainingRuntime"},
    "kueue": {
        *("ClusterQueue", "LocalQueue", "ResourceFlavor", "Cohort", "Topology", "AdmissionCheck"),
        "WorkloadPriorityClass",
    },
    "argo-cd": {"Application", "ApplicationSet", "AppProject"},
}
LEFT_OPEN = [(key,) for key in ("apiVersion", "kind", "metadata", "status", "operation")]
"""The server has its own rules for the first three, and controllers write the others."""
ACCEPTED = {
    "ephemeral.readOnly": "in Volcano 1.5 only, and never in a released Kubernetes",
    "ephemeralContainers.[].ports": "no keys in Volcano 1.5; a template cannot have such containers anyway",
    "projected: required": "Volcano 1.5 requires sources",
    "hostAliases.[]: required": "Volcano 1.10 requires the ip, as missing-pod-field does",
}
KUEUE_RULES = ("borrowingLimit", "coveredResources", "borrowWithinCohort", "topologyName")
"""CEL rules that the kueue topic reports."""
BOUNDS = [f"{end}{what}" for end in ("min", "max") for what in ("imum", "Length", "Items", "Properties")]
PROBES = [
    *("a", "A", "a.b", "a-b", "-a", "a_b", "a:b", "a/b", "x.io/A_b", "/", ".", "1"),
    *("0.5", "1.", ".5", "-1", "1e3", "16Gi", "16GB", "16K", "500m", "1 Gi", ""),
]


def differences(ours, theirs, schema, path):
    ours = schema.resolve(ours)
    if path in LEFT_OPEN or path[-3:] == ("templates", "[]", "status"):
        return
    here = ".".join(path)
    expected = translate({key: value for key, value in theirs.items() if key not in ("properties", "items")}, True)
    required = [key for key in theirs.get("required", ()) if "default" not in theirs["properties"][key]]
    if set(ours.get("required", ())) != set(required) - (set() if path else {"metadata"}):
        yield f"{here}: required"
    for key in ("type", KEYS, *BOUNDS):
        wanted = expected.get(key)
        if key == KEYS and theirs.get("x-kubernetes-list-type") in ("map", "set"):
            wanted = theirs.get("x-kubernetes-list-map-keys", [])
        if ours.get(key) != wanted and not (wanted is None and key.endswith("imum") and abs(ours[key]) > 2**62):
            yield f"{here}: {key} is {ours.get(key)}, not {wanted}"
    if set(ours.get("enum", ())) != set(theirs.get("enum", ())):
        yield f"{here}: enum"
    if ours.get("pattern") != theirs.get("pattern") and taken(ours.get("pattern")) != taken(theirs.get("pattern")):
        yield f"{here}: pattern"
    rules = [entry["rule"] for entry in theirs.get("x-kubernetes-validations", ())]
    rules = [rule for rule in rules if "oldSelf" not in rule and not any(word in rule for word in KUEUE_RULES)]
    if rules and RULE not in ours and not any(RULE in field for field in ours.get("properties", {}).values()):
        yield f"{here}: no rule for {rules}"
    fields, wanted = ours.get("properties", {}), theirs.get("properties", {})
    for key in (fields.keys() ^ wanted.keys()) - (set() if path else {"status"}):
        yield f"{here}.{key}: only {'ours' if key in fields else 'theirs'}"
    for key in fields.keys() & wanted.keys():
        yield from differences(fields[key], wanted[key], schema, (*path, key))
    for key, step in (("items", "[]"), ("additionalProperties", "{}")):
        if isinstance(theirs.get(key), dict):
            yield from differences(ours.get(key) or {}, theirs[key], schema, (*path, step))


@cache
def taken(pattern):
    flags, pattern = (re.IGNORECASE, pattern.replace("(?i)", "")) if pattern and "(?i)" in pattern else (0, pattern)
    return [probe for probe in PROBES if re.search(pattern or "", probe, flags)]


def disagreements(folder):
    component, release = folder.parent.name, Version.parse(folder.name)
    specs = [json.loads(file.read_text())["spec"] for file in folder.iterdir()]
    specs = [spec for spec in specs if spec["names"]["kind"] in COVERED[component]]
    assert specs
    for spec in specs:
        for version in spec["versions"]:
            schema = component_schema(component, version["name"], spec["names"]["kind"], release)
            for found in differences(schema.root, version["schema"]["openAPIV3Schema"], schema, ()):
                if not any(known in found for known in ACCEPTED):
                    yield f"{spec['names']['kind']} {version['name']} {found}"


@pytest.mark.parametrize("component", COVERED)
def test_every_release_agrees_with_its_crds(component):
    found = {folder.name: list(disagreements(folder)) for folder in (CRDS / component).iterdir()}
    assert found
    assert found == {release: [] for release in found}


def test_the_comparison_sees_a_difference():
    folder = CRDS / "training-operator" / "v1.9.4"
    (crd,) = [json.loads(file.read_text()) for file in folder.glob("pytorchjobs*")]
    schema = component_schema("training-operator", "v1", "PyTorchJob", Version(1, 8))
    found = differences(schema.root, crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"], schema, ())
    assert "spec.runPolicy.managedBy: only theirs" in set(found)
