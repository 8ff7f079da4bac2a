"""The JSON Schemas of the config and of a spec, put together from the parts in `schema/`."""

import json
import os
from typing import Any

_DRAFT = "http://json-schema.org/draft-07/schema#"


def _part(name: str) -> dict[str, Any]:
    with open(os.path.join(os.path.dirname(__file__), "schema", f"{name}.json"), encoding="utf-8") as file:
        part: dict[str, Any] = json.load(file)
    return part


def config_schema() -> dict[str, Any]:
    parts = [_part(name) for name in ("project", "jobs", "argocd", "lint")]
    return {
        "$schema": _DRAFT,
        "title": "trainlint.yaml",
        "type": "object",
        "additionalProperties": False,
        **{key: {name: rule for part in parts for name, rule in part.get(key, {}).items()} for key in _MERGED},
    }


_MERGED = ("properties", "definitions")
