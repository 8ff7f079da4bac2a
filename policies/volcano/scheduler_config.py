"""The configuration of Volcano's scheduler, which is text in a ConfigMap."""

from collections.abc import Iterator

from trainlint.kinds.kubernetes import ConfigMap
from trainlint.kinds.volcano.configuration import CONFIG_KEY, scheduler_config
from trainlint.kinds.volcano.features import NEEDS_ENQUEUE
from trainlint.lint import Finding, Label, Severity
from trainlint.policies.topics import VOLCANO
from trainlint.source.field import Field
from trainlint.util.suggest import misspelt

_ACTIONS = ("enqueue", "allocate", "backfill", "preempt", "reclaim", "shuffle")
_PLUGINS = "binpack capacity conformance deviceshare gang nodeorder overcommit predicates priority proportion"
_SWITCHES = (
    "arguments enableJobOrder enableHierarchy enableJobReady enableJobPipelined enableTaskOrder enablePreemptable "
    "enableReclaimable enableQueueOrder enablePredicate enableNodeOrder enableJobEnqueued enableJobStarving"
)


@VOLCANO.rule(
    id="broken-scheduler-config",
    severity=Severity.WARNING,
    summary="Volcano's scheduler cannot work like this",
    silences=("gang-plugin-missing",),
    affects="data",
)
def broken_scheduler_config(config_map: ConfigMap) -> Iterator[Finding]:
    """The scheduler does not load a configuration that does not parse, has an unknown action, or has `proportion`
    beside a hierarchical `drf`. It passes over an unknown plugin. Without `allocate` it places no pod, nor up to 1.7
    without `enqueue`, and `capacity` is meant to replace `proportion`. It also passes over a key of a plugin that it
    does not know, such as an argument outside `arguments`.

    Source: volcano-sh/volcano pkg/scheduler/util.go and docs/user-guide/how_to_use_capacity_plugin.md@v1.15.1

    Example:
          # base: config-map
          data:
            volcano-scheduler.conf: |
        -     actions: "enqueue, alocate"
        +     actions: "enqueue, allocate"
              tiers: [{plugins: [{name: gang}]}]
    """
    text = config_map.field["data"][CONFIG_KEY]
    if config := scheduler_config(config_map):
        yield from _actions(config.field["actions"], NEEDS_ENQUEUE.is_in(config_map.targets))
        yield from _plugins(config.plugins)
    elif text.text:
        yield Finding("the scheduler's configuration is not valid YAML, so it is not loaded", Label(text, on_key=True))


def _actions(field: Field, needs_enqueue: bool) -> Iterator[Finding]:
    actions = [action.strip() for action in (field.text or "allocate").split(",")]
    wrong = [action for action in actions if action not in _ACTIONS and (" " in action or misspelt(action, _ACTIONS))]
    if wrong:
        yield Finding(f"there is no action {wrong[0]}, so the scheduler does not load this", Label(field))
    elif "allocate" not in actions:
        yield Finding("the actions lack allocate, so no pod is placed", Label(field))
    elif needs_enqueue and field.text and "enqueue" not in actions:
        yield Finding("the actions lack enqueue, so every job stays Pending", Label(field))


def _plugins(by_name: dict[str, Field]) -> Iterator[Finding]:
    for name, plugin in by_name.items():
        if name not in _PLUGINS.split() and (meant := misspelt(name, _PLUGINS.split())):
            yield Finding(f"there is no plugin {name}, so it is skipped", Label(plugin["name"], f"write {meant}"))
        yield from _unread_keys(name, plugin)
        is_rival = name == "capacity" or (name == "drf" and plugin["enableHierarchy"].value is True)
        if is_rival and "proportion" in by_name:
            label = Label(by_name["proportion"]["name"], "remove it")
            yield Finding(f"proportion conflicts with {name} over the shares of the queues", label)


def _unread_keys(name: str, plugin: Field) -> Iterator[Finding]:
    for key, field in plugin.entries():
        if "." in key:
            yield Finding(f"{name} reads {key} only under arguments", Label(field, on_key=True))
        elif key not in _SWITCHES.split() and (meant := misspelt(key, _SWITCHES.split())):
            yield Finding(f"there is no key {key}, so it is skipped", Label(field, f"write {meant}", on_key=True))
    packed = plugin["arguments"]["binpack.resources"].text_or("")
    for key, field in plugin["arguments"].entries() if packed is not None else ():
        resource = key.removeprefix("binpack.resources.")
        if resource != key and resource not in (packed or ""):
            yield Finding(f"binpack.resources does not list {resource}, so this weight is not read", Label(field))
