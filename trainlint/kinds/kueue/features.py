"""Behaviour that differs between releases of Kueue. Sources are paths in kubernetes-sigs/kueue."""

from functools import partial

from ..features import Feature

_feature = partial(Feature, "kueue")

QUEUE_NAME_ANNOTATION = _feature(until="0.14", source="pkg/controller/jobframework/interface.go")
DEFAULT_LOCAL_QUEUE = _feature(since="0.12", source="pkg/features/kube_features.go")
FLAVOR_TOPOLOGY = _feature(since="0.9", source="apis/kueue/v1beta1/resourceflavor_types.go")
TOPOLOGY_AWARE_BY_DEFAULT = _feature(since="0.14", source="pkg/features/kube_features.go")
ADMISSION_CHECK_FLAVORS_VALIDATED = _feature(since="0.18", source="pkg/webhooks/clusterqueue_webhook.go")
SELECTOR_LIMITS_QUEUED_JOBS = _feature(since="0.15", source="pkg/features/kube_features.go")
SUSPENDS_CHILDREN_ANYWHERE = _feature(since="0.10", until="0.12", source="pkg/controller/jobframework/reconciler.go")
COUNTS_CLAIMS = _feature(since="0.18", source="pkg/features/kube_features.go")
TRAINJOB_INTEGRATION = _feature(since="0.14", source="pkg/controller/jobs/trainjob/trainjob_controller.go")
WRITES_RUNTIME_PATCHES = _feature(since="0.17", source="pkg/controller/jobs/trainjob/trainjob_controller.go")
WRITES_BACK_UNCHANGED_JOBS = _feature(
    until="0.16", source="vendor/sigs.k8s.io/controller-runtime/pkg/webhook/admission/defaulter_custom.go"
)
TIME_LIMITS = _feature(since="0.9", source="pkg/controller/jobframework/validation.go")
PRIORITY_CHANGES_WHILE_RUNNING = _feature(since="0.15", source="pkg/controller/jobframework/validation.go")
IGNORES_ADMITTED_TOLERATIONS = _feature(since="0.16", source="pkg/controller/jobframework/reconciler.go")
LABELS_ADMITTED_PODS = _feature(since="0.12", source="pkg/controller/jobframework/reconciler.go")
TEN_POD_SETS = _feature(since="0.18", source="apis/kueue/v1beta2/workload_types.go")
EIGHTEEN_POD_SETS = _feature(since="0.19", source="apis/kueue/v1beta2/workload_types.go")

_ASSIGNER = "pkg/scheduler/flavorassigner/flavorassigner.go"
_CONFIGURATION = "config/components/manager/controller_manager_config.yaml"
APPWRAPPER_INTEGRATION = _feature(since="0.11", source=_CONFIGURATION)
STATEFUL_SET_INTEGRATION = _feature(since="0.9", source="pkg/controller/jobs/statefulset")
LWS_INTEGRATION = _feature(since="0.11", source=_CONFIGURATION)
LWS_BY_DEFAULT = _feature(since="0.16", source=_CONFIGURATION)
WORKLOAD_NAME_IN_LABEL = _feature(until="0.17", source="pkg/features/kube_features.go")
COUNTS_RAY_SUBMITTER = _feature(since="0.10", source="pkg/controller/jobs/rayjob/rayjob_controller.go")
WAITING_NEEDS_TIMEOUT = _feature(since="0.15", until="0.18", source="pkg/config/validation.go")
POD_SET_GROUPS_VALIDATED = _feature(since="0.15", source="pkg/controller/jobframework/tas_validation.go")
ELASTIC_RAY = _feature(since="0.14", source="pkg/controller/jobs/rayjob/rayjob_webhook.go")
FLAVOR_TOLERATES_OWN_TAINTS = _feature(since="0.9", source=_ASSIGNER)
SKIPS_ZERO_REQUESTS = _feature(since="0.16", source=_ASSIGNER)
COMPARES_LABELS_OF_WHOLE_GROUP = _feature(until="0.16", source=_ASSIGNER)
