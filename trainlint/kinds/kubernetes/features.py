"""Behaviour that differs between releases of Kubernetes. Sources are paths in kubernetes/kubernetes."""

from functools import partial

from ..features import Feature

_feature = partial(Feature, "kubernetes")

RELAXED_VARIABLE_NAMES = _feature(since="1.32", source="pkg/apis/core/validation/validation.go")
NODE_AFFINITY_VALUES_VALIDATED = _feature(since="1.33", source="pkg/apis/core/validation/validation.go")
CONTAINER_RESTART_POLICY = _feature(since="1.35", source="pkg/apis/core/validation/validation.go")
NUMERIC_TOLERATIONS = _feature(since="1.35", source="pkg/apis/core/validation/validation.go")
RELAXED_SERVICE_NAMES = _feature(since="1.36", source="pkg/apis/core/validation/validation.go")
DELETED_PODS_END = _feature(since="1.27", source="pkg/kubelet/kubelet_pods.go")

_GATES = "pkg/features/kube_features.go"
INDEX_LABEL = _feature(since="1.28", source=_GATES)
BACKOFF_PER_INDEX = _feature(since="1.29", source=_GATES)
POD_REPLACEMENT_POLICY = _feature(since="1.29", source=_GATES)
NATIVE_SIDECARS = _feature(since="1.29", source=_GATES)
POD_LEVEL_RESOURCES = _feature(since="1.34", source=_GATES)
CONTAINER_RESTART_POLICY_DROPPED = _feature(since="1.34", until="1.34", source="pkg/api/pod/util.go")
IMAGE_VOLUMES = _feature(since="1.35", source=_GATES)
FILE_VARIABLES_DROPPED = _feature(since="1.34", until="1.34", source=_GATES)
DEVICE_CLAIMS = _feature(since="1.34", source=_GATES)
POD_CLAIM_TEMPLATES = _feature(since="1.31", source="staging/src/k8s.io/api/core/v1/types.go")

# A new policy may use a CEL library from the release after the one that added it.
_CEL = "staging/src/k8s.io/apiserver/pkg/cel/environment/base.go"
CEL_OPTIONALS = _feature(since="1.29", source=_CEL)
CEL_QUANTITIES = _feature(since="1.29", source=_CEL)
CEL_SETS = _feature(since="1.30", source=_CEL)
CEL_ADDRESSES = _feature(since="1.31", source=_CEL)
CEL_FORMATS = _feature(since="1.32", source=_CEL)
CEL_OPTIONAL_UNWRAP = _feature(since="1.33", source=_CEL)
CEL_TWO_VARIABLE_COMPREHENSIONS = _feature(since="1.33", source=_CEL)
CEL_SEMVER = _feature(since="1.34", source=_CEL)
CEL_LISTS = _feature(since="1.35", source=_CEL)
CEL_LIST_INCLUDES = _feature(since="1.37", source=_CEL)
