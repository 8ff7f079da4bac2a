"""Behaviour that differs between releases of the Training Operator. Sources are paths in kubeflow/trainer."""

from functools import partial

from ..features import Feature

_feature = partial(Feature, "training-operator")

VALIDATION_STOPS_JOB = _feature(since="1.6", source="pkg/controller.v1/pytorch/pytorchjob_controller.go")
VALIDATING_WEBHOOKS = _feature(since="1.8", source="pkg/webhooks/pytorch/pytorchjob_webhook.go")
SUSPEND_FIELD = _feature(since="1.7", source="pkg/apis/kubeflow.org/v1/common_types.go")
MANAGED_BY_FIELD = _feature(since="1.9", source="pkg/common/util/webhooks.go")
ONLY_PREFIXED_LABELS = _feature(
    since="1.6", source="https://github.com/kubeflow/common/blob/v0.4.6/pkg/controller.v1/common/job_controller.go"
)
CLEANS_PODS_BY_DEFAULT = _feature(until="1.5", source="pkg/apis/kubeflow.org/v1/tensorflow_defaults.go")
TTL_BREAKS_SUSPENSION = _feature(since="1.7", until="1.7", source="pkg/controller.v1/common/job.go")
RUN_LIMIT_DELETES_PODS = _feature(since="1.7", until="1.8", source="pkg/controller.v1/common/job.go")

BUFFERS_PYTHON = _feature(until="1.6", source="pkg/controller.v1/pytorch/envvar.go")
SETS_UP_TORCHRUN = _feature(since="1.7", source="pkg/controller.v1/pytorch/envvar.go")
PASSES_PROCESSES_WITHOUT_MASTER = _feature(since="1.8", source="pkg/controller.v1/pytorch/envvar.go")
ELASTIC_JOB_ENDS_WITH_ANY_WORKER = _feature(since="1.6", source="pkg/controller.v1/pytorch/pytorchjob_controller.go")
MASTER_LABEL_ON_FIRST_WORKER = _feature(since="1.8", source="pkg/controller.v1/pytorch/pytorchjob_controller.go")
PERMANENT_EXIT_CODE_FAILS_JOB = _feature(since="1.8", source="https://github.com/kubeflow/trainer/issues/2044")
ELASTIC_WORKERS_VALIDATED = _feature(since="1.9", source="pkg/webhooks/pytorch/pytorchjob_webhook.go")
PYTORCH_REPLICAS_VALIDATED = _feature(since="1.9", source="pkg/webhooks/pytorch/pytorchjob_webhook.go")

LONE_MXNET_WORKER_ENDS_JOB = _feature(since="1.6", source="pkg/controller.v1/mxnet/mxjob_controller.go")
MPI_LAUNCHER_KEEPS_ACCOUNT = _feature(since="1.8", source="pkg/controller.v1/mpi/mpijob_controller.go")
MPI_REPLICAS_DEFAULTED = _feature(since="1.7", source="pkg/apis/kubeflow.org/v1/mpi_defaults.go")
