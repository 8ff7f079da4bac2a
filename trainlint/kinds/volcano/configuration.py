"""The configuration of Volcano's scheduler, which is text in a ConfigMap."""

from trainlint.source.field import Field
from trainlint.source.loader import load_embedded
from trainlint.source.problems import InputError
from trainlint.source.scalars import Dialect

from ..kubernetes import ConfigMap

CONFIG_KEY = "volcano-scheduler.conf"


class SchedulerConfig:
    def __init__(self, field: Field) -> None:
        self.field = field
        self.actions = [action.strip() for action in (field["actions"].text or "").split(",")]
        entries = [plugin for tier in field["tiers"] for plugin in tier["plugins"]]
        self.plugins = {name: plugin for plugin in entries if (name := plugin["name"].text)}
        self.nests_queues = "capacity" in self.plugins and self.plugins["capacity"]["enableHierarchy"].value is True
        self.is_known = bool(field["actions"].text and entries) and all(plugin["name"].text for plugin in entries)

    def is_switched_on(self, switch: str) -> bool:
        """Returns whether a plugin has this argument, under any prefix."""
        arguments = (argument for plugin in self.plugins.values() for argument in plugin["arguments"].entries())
        return any(key.endswith(f".{switch}") and value.value not in (False, "false") for key, value in arguments)

    def place_for(self, lacking: str) -> Field:
        """Returns the plugin that a phrase names or would replace, else the tiers."""
        words = [*lacking.split(), *(["proportion"] if "capacity" in lacking else [])]
        return next((self.plugins[word]["name"] for word in words if word in self.plugins), self.field["tiers"])


def scheduler_config(config_map: ConfigMap) -> SchedulerConfig | None:
    """Returns None if the ConfigMap holds none that parses."""
    text = config_map.field["data"][CONFIG_KEY]
    try:
        documents = load_embedded(text, Dialect.KUBECTL).documents if text.text else None
    except InputError:
        return None
    return None if documents is None else SchedulerConfig(documents[0] if documents else Field(None))
