"""Behaviour that differs between releases of Argo CD. Sources are paths in argoproj/argo-cd."""

from functools import partial

from ..features import Feature

_feature = partial(Feature, "argo-cd")

TRACKS_BY_ANNOTATION = _feature(since="3.0", source="util/argo/resource_tracking.go")
HOOK_FINALIZER = _feature(since="3.0", source="https://github.com/argoproj/gitops-engine/pull/646")
AUTOMATED_ENABLED_FIELD = _feature(since="3.1", source="pkg/apis/application/v1alpha1/types.go")
LIVE_IGNORE_HEALTHCHECK = _feature(since="3.2", source="controller/health.go")
PRE_DELETE_HOOKS = _feature(since="3.3", source="controller/hook.go")
NAMESPACE_SKIPS_CHARTS = _feature(since="3.3", source="hack/tool-versions.sh")
CLUSTER_RESOURCES_BY_NAME = _feature(since="3.3", source="pkg/apis/application/v1alpha1/app_project_types.go")
APPLICATION_PRUNE_OPTIONS = _feature(since="3.4", source="controller/sync.go")
DROPS_FALSE_SWITCHES = _feature(until="3.3", source="pkg/apis/application/v1alpha1/types.go")
