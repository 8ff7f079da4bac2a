"""What the API server calls, and for which requests."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from trainlint.source.field import Field
from trainlint.source.wording import listing

from ..resource import Kind, Resource, View
from ..selectors import selects
from ..targets import Releases

NAME_LABEL = "kubernetes.io/metadata.name"
_GROUP = "admissionregistration.k8s.io"
_HTTPS = 443


class Call(View):
    """The conversion webhook of a CRD, or an admission webhook: a map with a `clientConfig`."""

    def __init__(self, field: Field, holder: Resource) -> None:
        super().__init__(field)
        self.holder = holder
        self.service = field["clientConfig"]["service"]
        self.service_name = self.service["name"].text
        self.service_namespace = self.service["namespace"].text
        self.port = self.service["port"].integer_or(_HTTPS)
        self.path = self.service["path"].text

    @property
    def fails_closed(self) -> bool:
        return True

    @property
    def effect(self) -> str:
        """What happens while nothing answers."""
        return f"every request that needs a conversion of {self.holder.name} fails"


class Hook(Call):
    """An admission webhook."""

    @property
    def name(self) -> str:
        return self.field["name"].string or ""

    @property
    def fails_closed(self) -> bool:
        return self.field["failurePolicy"].value in (None, "Fail")

    @property
    def requests(self) -> str:
        """What it is called for, in words."""
        rules = list(self.field["rules"])
        verbs = dict.fromkeys(verb.string or "" for rule in rules for verb in rule["operations"])
        resources = dict.fromkeys(resource.string or "" for rule in rules for resource in rule["resources"])
        things = "anything" if {"*", "*/*"} & set(resources) else listing(resources, "or")
        return f"{'change' if '*' in verbs else listing(map(str.lower, verbs), 'or')} {things}"

    @property
    def effect(self) -> str:
        if not self.fails_closed or not self.field["rules"].value:
            return "the webhook is skipped"
        return f"the requests that it matches (to {self.requests}) fail"

    def matches_creation(
        self, group: str, resource: str, labels: Mapping[str, str | None], namespace: Mapping[str, str | None]
    ) -> bool | None:
        """For an object with `labels`, in a namespace with the labels `namespace`. None if that cannot be told."""
        wanted = {"apiGroups": group, "apiVersions": "v1", "operations": "CREATE", "resources": resource}
        if not any(
            rule["scope"].value != "Cluster"
            and all(any(item.value in (value, "*", "*/*") for item in rule[key]) for key, value in wanted.items())
            for rule in self.field["rules"]
        ):
            return False
        verdicts = [selects(self.field["objectSelector"], labels), selects(self.field["namespaceSelector"], namespace)]
        return False if False in verdicts else None if None in verdicts or self.field["matchConditions"].value else True


class WebhookConfiguration(Resource):
    @cached_property
    def hooks(self) -> list[Hook]:
        return [Hook(field, self) for field in self.field["webhooks"] if field.is_map]

    def parts(self) -> Iterable[View]:
        return self.hooks


class MutatingConfiguration(WebhookConfiguration):
    KIND = Kind(_GROUP, "MutatingWebhookConfiguration", "kubernetes", {"v1": Releases()}, cluster_scoped=True)


class ValidatingConfiguration(WebhookConfiguration):
    KIND = Kind(_GROUP, "ValidatingWebhookConfiguration", "kubernetes", {"v1": Releases()}, cluster_scoped=True)
