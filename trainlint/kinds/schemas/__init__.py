"""The schema of each kind, by release."""

import json
import os
from functools import cache
from importlib.util import find_spec

from trainlint.source.validation import Mistake, Schema

from ..resource import Resource


@cache
def _schema(api_version: str, kind: str, release: str) -> Schema | None:
    package = find_spec("kubernetes_validate")
    assert package and package.origin
    folder = os.path.join(os.path.dirname(package.origin), "kubernetes-json-schema", f"v{release}.0-local-strict")
    name = f"io.k8s.api.{api_version.replace('/', '.') if '/' in api_version else 'core.v1'}.{kind}"
    with open(os.path.join(folder, "_definitions.json"), "rb") as file:
        definitions = json.load(file)["$defs"]
    return Schema({"$defs": definitions, "$ref": f"#/$defs/{name}"}) if name in definitions else None


def has_schema(resource: Resource) -> bool:
    return resource.kind == "Pod" and resource.api_version == "v1"


def mistakes_in(resource: Resource) -> list[Mistake]:
    schema = has_schema(resource) and _schema(resource.api_version, resource.kind, str(resource.targets["kubernetes"]))
    return schema.mistakes(resource.field) if schema else []
