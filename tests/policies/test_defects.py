import pytest

from support.linting import lint
from support.tables import rule_table
from trainlint.kinds.catalog import known_classes
from trainlint.kinds.components import COMPONENTS
from trainlint.kinds.defects import defects_of
from trainlint.kinds.targets import KNOWN, Version
from trainlint.lint.examples import filled_in
from trainlint.lint.registry import all_rules
from trainlint.lint.rule_docs import RuleDoc
from trainlint.report.rule_docs import as_page

DEFECTS = {defect.name: defect for component in COMPONENTS for defect in defects_of(component)}
every_defect = pytest.mark.parametrize("defect", DEFECTS.values(), ids=DEFECTS)


def example(defect):
    return RuleDoc("", "", {}, defect.example.splitlines())


def is_reported(defect, content, release):
    found = lint(content, all_rules()["known-defect"], **({defect.component: release} if release else {}))
    return any(finding.message.endswith(defect.harm) for finding in found)


@every_defect
def test_is_reported_up_to_each_fix(defect):
    bad, known = example(defect).bad, KNOWN[defect.component]
    first = max(Version.parse(defect.since), Version(*known.first))
    assert is_reported(defect, bad, f"{first}.0")
    assert not is_reported(defect, example(defect).good, f"{first}.0")
    if first > known.first:
        assert not is_reported(defect, bad, f"{first.major}.{first.minor - 1}")
    for release in defect.fixed:
        fix = Version.parse(release)
        assert is_reported(defect, bad, f"{fix}.{fix.patch - 1}" if fix.patch else f"{fix.major}.{fix.minor - 1}")
        assert not is_reported(defect, bad, release)
        assert not is_reported(defect, bad, str(fix))
    if not defect.fixed:
        assert is_reported(defect, bad, None)


def test_each_names_views_and_is_in_the_manual():
    views = {base.__name__ for view in known_classes() for base in view.__mro__}
    page = as_page(all_rules()["known-defect"])
    for defect in DEFECTS.values():
        assert set(defect.kinds) <= views
        assert defect.harm in page


NODES = example(DEFECTS["trainjob-nodes-not-counted"]).bad
SELECTED = example(DEFECTS["selected-cluster-rejected"]).bad
PORT = example(DEFECTS["probes-keep-usual-ports"]).bad
METADATA = example(DEFECTS["metadata-without-version"]).good
RELEASE = """---
# base: helm-release
spec: {chart: {spec: {chart: kueue, version: "%s", sourceRef: {kind: HelmRepository}}}}
"""
POLICIES = "# base: volcano-job\nspec: {policies: [%s]}\n"
DEADLINE = "# base: pytorch-ranks\nspec: {runPolicy: {activeDeadlineSeconds: 60, cleanPodPolicy: All}}\n"
POD_DEADLINE = "{Master: {template: {spec: {activeDeadlineSeconds: 120}}}}"
STOCK = "# base: train-job\nspec: {runtimeRef: {name: deepspeed-distributed}, trainer: {command: [mpirun]}}\n"

test_known_defect = rule_table(
    "known-defect",
    another_component_of_unknown_release=(SELECTED, ""),
    not_queued=(NODES.replace("kueue.x-k8s.io/queue-name", "team"), "", {"kueue": "0.14.0"}),
    range_of_patches=(NODES + filled_in(RELEASE % "~0.14.2"), ""),
    unknown_value=(PORT.replace('"52400"', "${PORT}"), "", {"kuberay": "1.5"}),
    unknown_value_may_be_right=(METADATA.replace("2.46.0", "${RAY}"), "", {"kuberay": "1.5"}),
    wrong_type=(PORT.replace('"52400"', "[1]"), "", {"kuberay": "1.5"}),
    event_of_another_policy=(
        filled_in(POLICIES % "{event: PodFailed, action: RestartTask}, {event: PodEvicted, action: AbortJob}"),
        "",
        {"volcano": "1.13"},
    ),
    deadline_of_mpi_operator=(
        filled_in(DEADLINE.replace("pytorch-ranks", "mpirun-job")),
        "",
        {"training-operator": "1.9"},
    ),
    deadline_on_the_pods=(filled_in(DEADLINE.replace("All}}", f"All}}, pytorchReplicaSpecs: {POD_DEADLINE}}}")), ""),
    stock_mpi_runtime=(filled_in(STOCK), ""),
    pinned_patch=(NODES + filled_in(RELEASE % "0.14.2"), "warning trainer.numNodes"),
    older_than_the_backports=(SELECTED, 'warning labels["kueue.x-k8s.io/queue-name"]', {"kueue": "0.12"}),
    advice=(filled_in(DEADLINE), "info runPolicy.activeDeadlineSeconds"),
)

QUEUED = """\
apiVersion: kueue.x-k8s.io/v1beta1
kind: ResourceFlavor
metadata: {name: a100}
spec: %(flavor)s
---
apiVersion: kueue.x-k8s.io/v1beta1
kind: ResourceFlavor
metadata: {name: t4}
spec: {nodeLabels: {pool: t4}}
---
# base: cluster-queue
apiVersion: kueue.x-k8s.io/v1beta1
spec: {resourceGroups: [{flavors: [{name: a100}, {name: t4}]}]}
---
# base: local-queue
apiVersion: kueue.x-k8s.io/v1beta1
---
# base: batch-job
metadata: {namespace: ml, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  parallelism: %(pods)s
  template:
    metadata: {annotations: %(annotations)s}
    spec: {nodeSelector: {pool: a100}, containers: [{resources: {limits: {nvidia.com/gpu: 1, %(limits)s}}}]}
"""
TAINTED = "{nodeLabels: {pool: a100}, nodeTaints: [{key: a, effect: NoSchedule}], tolerations: [{operator: Exists}]}"
SLICES = '{kueue.x-k8s.io/podset-slice-required-topology: rack, kueue.x-k8s.io/podset-slice-size: "4"}'


def queued(flavor="{}", pods=1, annotations="{}", limits=""):
    return filled_in(QUEUED % {"flavor": flavor, "pods": pods, "annotations": annotations, "limits": limits})


test_older_kueue_skips_more_flavors = rule_table(
    "no-usable-flavor",
    label_of_another_flavor=(queued(), "", {"kueue": "0.17"}),
    own_toleration=(queued(TAINTED), "", {"kueue": "0.9"}),
    label_of_another_flavor_before=(queued(), "error nodeSelector.pool", {"kueue": "0.16"}),
    own_toleration_before=(queued(TAINTED), "error spec.tolerations", {"kueue": "0.8"}),
)

test_older_kueue_counts_a_request_of_zero = rule_table(
    "resource-not-covered",
    skipped=(queued(limits="example.com/nic: 0"), "", {"kueue": "0.16"}),
    counted=(queued(limits="example.com/nic: 0"), "warning resourceGroups[0].coveredResources", {"kueue": "0.15"}),
)

test_slices_must_divide_the_pods = rule_table(
    "slice-exceeds-pods",
    whole=(queued(pods=8, annotations=SLICES), ""),
    rest=(queued(pods=6, annotations=SLICES), 'warning annotations["kueue.x-k8s.io/podset-slice-size"]'),
)
