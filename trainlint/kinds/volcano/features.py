"""Behaviour that differs between releases of Volcano. Sources are paths in volcano-sh/volcano."""

from functools import partial

from ..features import Feature

_feature = partial(Feature, "volcano")

WEBHOOKS_SKIP_SYSTEM_NAMESPACES = _feature(since="1.6", source="cmd/webhook-manager/app/util.go")
SERVER_MAKES_WEBHOOK_CONFIGURATIONS = _feature(until="1.6", source="cmd/webhook-manager/app/util.go")
UNKNOWN_ADMISSION_PATH_IS_FATAL = _feature(since="1.11", source="pkg/webhooks/router/admission.go")

TASK_MINIMUM_VALIDATED = _feature(since="1.6", source="pkg/webhooks/admission/jobs/validate/admit_job.go")
CRD_REJECTS_NEGATIVE_COUNTS = _feature(since="1.14", source="config/crd/volcano/bases/batch.volcano.sh_jobs.yaml")
CRD_CHECKS_NAMES = _feature(since="1.14", source="config/crd/volcano/bases/batch.volcano.sh_jobs.yaml")
TASK_PARTITIONS = _feature(since="1.14", source="pkg/webhooks/admission/jobs/validate/admit_job.go")
MPI_WORKER_REQUIRED = _feature(until="1.14", source="pkg/webhooks/admission/jobs/validate/admit_job.go")
WORLD_SIZE_COUNTS_ALL_TASKS = _feature(
    until="1.11", source="pkg/controllers/job/plugins/distributed-framework/pytorch/pytorch.go"
)
POLICY_TIMEOUTS = _feature(since="1.11", source="pkg/controllers/job/job_controller_util.go")
NUMA_REQUIRES_GUARANTEED_PODS = _feature(until="1.6", source="pkg/webhooks/admission/jobs/validate/admit_job.go")
MPI_PANICS_WITHOUT_WORKERS = _feature(
    until="1.11", source="pkg/controllers/job/plugins/distributed-framework/mpi/mpi.go"
)
DEPENDS_ON_BLOCKS_A_THREAD = _feature(until="1.7", source="pkg/controllers/job/job_controller_actions.go")
SUCCEEDED_POD_IS_READY = _feature(since="1.14", source="pkg/controllers/job/job_controller_actions.go")

# The webhook validates pods with the release of k8s.io/kubernetes that go.mod names, and with none of its options.
REJECTS_PRIVILEGED_INIT_CONTAINERS = _feature(until="1.5", source="pkg/webhooks/admission/jobs/validate/admit_job.go")
REJECTS_GRPC_PROBES = _feature(since="1.6", until="1.7", source="go.mod")  # it writes a null `service`
REJECTS_HUGE_PAGES_REFERENCES = _feature(until="1.7", source="go.mod")
REJECTS_LONG_DNS_SEARCHES = _feature(until="1.8", source="go.mod")
REJECTS_HOST_IPS = _feature(until="1.11", source="go.mod")

GANG_SKIPS_ZERO_MINIMUM_TASKS = _feature(since="1.6", source="pkg/scheduler/api/job_info.go")
POD_GROUP_NAME_HAS_UID = _feature(since="1.6", source="pkg/controllers/job/job_controller_actions.go")
POD_GROUP_COUNTS_QUOTA_RESOURCES = _feature(since="1.6", source="pkg/scheduler/api/resource_info.go")
POD_WEBHOOK_REQUIRES_GROUP = _feature(until="1.11", source="pkg/webhooks/admission/pods/validate/admit_pod.go")

COUNTS_EPHEMERAL_STORAGE = _feature(since="1.7", source="pkg/scheduler/api/resource_info.go")
NEEDS_ENQUEUE = _feature(until="1.7", source="pkg/scheduler/actions/allocate/allocate.go")
LIMITS_DEVICE_CLASSES = _feature(since="1.15", source="pkg/scheduler/plugins/capacity/capacity.go")
UNLISTED_RESOURCE_CAPPED_AT_ZERO = _feature(until="1.7", source="pkg/scheduler/plugins/proportion/proportion.go")
QUEUE_HIERARCHY = _feature(since="1.11", source="pkg/webhooks/admission/jobs/validate/admit_job.go")
CRD_REJECTS_NEGATIVE_WEIGHT = _feature(
    since="1.12", source="config/crd/volcano/bases/scheduling.volcano.sh_queues.yaml"
)
QUEUE_SHARES_ORDERED = _feature(since="1.13", source="pkg/webhooks/admission/queues/validate/validate_queue.go")
GUARANTEE_REQUIRES_DESERVED = _feature(since="1.14", source="pkg/webhooks/admission/queues/validate/validate_queue.go")
QUEUE_AMOUNTS_VALIDATED = _feature(since="1.14", source="pkg/webhooks/admission/queues/validate/validate_queue.go")
QUEUE_BOUNDED_BY_PARENT = _feature(since="1.14", source="pkg/webhooks/admission/queues/validate/validate_queue.go")
