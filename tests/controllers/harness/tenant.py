"""Gives a scenario a part of a shared cluster: its own namespaces and names, and what it expects to find there."""

from controllers.harness.api import ApiError, manifest, maps_in

_KUEUE = "kueue.x-k8s.io/v1beta2"
# The keys that name an object of each kind, with the key above where that is needed.
_REFERENCES = {
    "Queue": ("queue", "parent", "scheduling.volcano.sh/queue-name"),
    "LocalQueue": ("kueue.x-k8s.io/queue-name",),
    "ClusterQueue": ("clusterQueue",),
    "ResourceFlavor": ("flavors.name",),
    "Topology": ("topologyName",),
    "Cohort": ("cohort", "cohortName", "parentName"),
    "WorkloadPriorityClass": ("kueue.x-k8s.io/priority-class",),
    "PriorityClass": ("priorityClassName", "priorityClass"),
    "ClusterTrainingRuntime": ("runtimeRef.name",),
    "PersistentVolumeClaim": ("claimName", "volumeClaimName"),
    "Namespace": ("kubernetes.io/metadata.name",),
}
_KINDS = {key: kind for kind, keys in _REFERENCES.items() for key in keys}
_BUILT_IN = {"Queue": {"default", "root"}, "PriorityClass": {"system-cluster-critical", "system-node-critical"}}
_RESOURCES = {"cpu", "memory", "ephemeral-storage", "nvidia.com/gpu"}
_NODES_FOR_HOST_PORTS = 6  # each pod needs its own, and other scenarios may use the same port


class Tenant:
    def __init__(self, cluster, namespace, documents):
        self._cluster, self._api, self.namespace = cluster, cluster.api, namespace
        documents = _without_applications(documents)
        namespaces = [document["metadata"].get("namespace") for document in documents]
        self._home = next((name for name in reversed(namespaces) if name), None)
        placeholders = self._placeholders_for(documents)
        everything = placeholders + documents
        self._renamed = {(found["kind"], found["metadata"]["name"]) for found in everything if self._is_global(found)}
        self._renamed |= {("Cohort", name) for name in _references(everything, "Cohort")}
        self.documents = self.localized(documents)
        self.placeholders = []  # those that were created
        self._wanted = self.localized(placeholders)

    def localized(self, documents):
        """Returns the documents as they are applied."""
        return [self._localize(document) for document in _without_applications(documents)]

    def prepare(self):
        """Creates the namespaces, the nodes and the placeholders."""
        own = [document for document in self.documents if document["kind"] == "Namespace"]
        names = {document["metadata"].get("namespace", self.namespace) for document in self.documents}
        labels = {"katib.kubeflow.org/metrics-collector-injection": "enabled"}
        for namespace in own + [manifest("v1", "Namespace", name, metadata={"labels": labels}) for name in names]:
            self._api.ensure(namespace)
        for placeholder in self._wanted:
            self.placeholders.append(self._api.create(placeholder))
        for claim in self._api.list("v1", "PersistentVolumeClaim", self.namespace):
            self.bind(claim)
        self._add_nodes()

    def bind(self, claim):
        name, spec = f"{self.namespace}-{claim['metadata']['name']}", claim["spec"]
        volume = {"capacity": {"storage": "1Pi"}, "accessModes": spec["accessModes"], "hostPath": {"path": "/data"}}
        self._api.create(manifest("v1", "PersistentVolume", name, spec=volume))
        annotations = {"pv.kubernetes.io/bind-completed": "yes"}
        self._api.patch(claim, {"metadata": {"annotations": annotations}, "spec": {"volumeName": name}})
        self._api.patch(claim, {"status": {"phase": "Bound"}}, "status")

    def _add_nodes(self):
        selectors = [
            {key: str(value) for key, value in holder[name].items()}
            for holder in maps_in(self.documents)
            for name in ("nodeSelector", "nodeLabels")
            if isinstance(holder.get(name), dict)
        ]
        devices = {name: "1Pi" if "hugepages" in name else "10000" for name in _resources(self.documents) - _RESOURCES}
        wanted = list({tuple(selector.items()) for selector in selectors}) or ([()] if devices else [])
        if any(holder.get("hostNetwork") or holder.get("hostPort") for holder in maps_in(self.documents)):
            wanted = (wanted or [()]) * _NODES_FOR_HOST_PORTS
        for labels in wanted:
            try:
                self._cluster.kubelet.add_node(dict(labels), devices)
            except ApiError as error:
                if error.status != 422:  # no node can have such a label, so the job is right to wait
                    raise

    def _placeholders_for(self, documents):
        """Returns what the documents name but leave to the cluster."""
        quotas = [{"name": name, "nominalQuota": "1Pi"} for name in sorted(_RESOURCES | _resources(documents))]
        group = {
            "coveredResources": [quota["name"] for quota in quotas],
            "flavors": [{"name": "a", "resources": quotas}],
        }
        claim = {"accessModes": ["ReadWriteMany"], "resources": {"requests": {"storage": "1Gi"}}}
        forms = {
            "PriorityClass": ("scheduling.k8s.io/v1", {"value": 1}),
            "PersistentVolumeClaim": ("v1", {"spec": claim}),
        }
        if "volcano" in self._cluster.targets:
            forms["Queue"] = ("scheduling.volcano.sh/v1beta1", {"spec": {"weight": 1}})
        if "kueue" in self._cluster.targets:
            forms["LocalQueue"] = (_KUEUE, {"spec": {"clusterQueue": "roomy"}})
            forms["ClusterQueue"] = (_KUEUE, {"spec": {"namespaceSelector": {}, "resourceGroups": [group]}})
            forms["ResourceFlavor"] = (_KUEUE, {})
            forms["WorkloadPriorityClass"] = (_KUEUE, {"value": 1})
        placeholders = []
        for kind, (api_version, fields) in forms.items():
            # A kind that the scenario defines gets none, as that would cure a typo in a name.
            if all(document["kind"] != kind for document in documents):
                names = _references(documents + placeholders, kind) - _BUILT_IN.get(kind, set())
                placeholders += [manifest(api_version, kind, name, **fields) for name in sorted(names)]
        return placeholders

    def _is_global(self, document):
        try:
            return not self._api.is_namespaced(document)
        except ApiError:  # applying it will say so
            return False

    def _localize(self, document):
        kind, document = document["kind"], _map_references(document, self._local_name)
        metadata = document["metadata"]
        if kind == "Namespace":
            metadata["name"] = self._local_namespace(metadata["name"])
        elif self._is_global(document):
            metadata["name"] = self._local_name(kind, metadata["name"])
        else:
            metadata["namespace"] = self._local_namespace(metadata.get("namespace"))
        return document

    def _local_name(self, kind, name):
        if kind == "Namespace":
            return self._local_namespace(name)
        return f"{name}-{self.namespace}" if (kind, name) in self._renamed else name

    def _local_namespace(self, name):
        return self.namespace if name in (None, self._home) else f"{self.namespace}-{name}"


def _without_applications(documents):
    return [document for document in documents if not document["apiVersion"].startswith("argoproj.io/")]


def _map_references(value, change, parent="", key=""):
    """Returns a copy with `change(kind, name)` in place of each reference."""
    if isinstance(value, dict):
        return {name: _map_references(item, change, key, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_map_references(item, change, parent, key) for item in value]
    kind = _KINDS.get(key) or _KINDS.get(f"{parent}.{key}")
    return change(kind, value) if kind and isinstance(value, str) and value else value


def _references(documents, kind):
    found = set()
    _map_references(documents, lambda named_kind, name: found.add((named_kind, name)))
    return {name for named_kind, name in found if named_kind == kind}


def _resources(documents):
    amounts = [holder.get(key) for holder in maps_in(documents) for key in ("limits", "requests")]
    names = {name for amount in amounts if isinstance(amount, dict) for name in amount}
    return {name for name in names if "/" in name or name.startswith("hugepages-")}
