"""Settings of queues and jobs that only one plugin or action of Volcano's scheduler reads."""

from collections.abc import Iterator
from typing import NamedTuple

from trainlint.kinds.job import Job
from trainlint.kinds.kubernetes import ConfigMap, LimitRange
from trainlint.kinds.volcano import Queue, VolcanoJob
from trainlint.kinds.volcano.configuration import CONFIG_KEY, SchedulerConfig, scheduler_config
from trainlint.kinds.volcano.scheduling import DEVICE_CLASS_PREFIX
from trainlint.lint import Finding, Label, Severity
from trainlint.policies.topics import VOLCANO
from trainlint.project.unit import Unit
from trainlint.source.field import Field


class _Need(NamedTuple):
    setting: Field
    lacking: str
    effect: str
    is_action: bool = False


_PLUGIN_OF_ANNOTATION = {
    "sla-waiting-time": "sla",
    "volcano.sh/task-topology-affinity": "task-topology",
    "volcano.sh/task-topology-anti-affinity": "task-topology",
}
_CHOOSE_VICTIMS = ("cdp", "conformance", "drf", "extender", "gang", "pdb", "priority", "tdm")
_SWITCH_OF_RESOURCE = {
    "volcano.sh/vgpu-number": "VGPUEnable",
    "volcano.sh/gpu-memory": "GPUSharingEnable",
    "volcano.sh/gpu-number": "GPUNumberEnable",
}


@VOLCANO.rule(
    id="missing-scheduler-plugin",
    severity=Severity.WARNING,
    summary="Volcano's scheduler lacks what a queue or a job relies on",
)
def missing_scheduler_plugin(config_map: ConfigMap, unit: Unit) -> Iterator[Finding]:
    """The API accepts every setting of a queue or a job, and the scheduler reads each only with the right plugin or
    action. A queue's `deserved` and `parent` need `capacity`, node selectors need `predicates`, shared GPUs need
    `deviceshare`, and pods that ask for no resource need `backfill`.

    It is checked where the project holds one configuration of the scheduler.

    Source: volcano-sh/volcano pkg/scheduler/plugins and pkg/scheduler/actions@v1.15.1

    Example:
          # base: config-map
          data:
            volcano-scheduler.conf: |
              actions: "enqueue, allocate, backfill, reclaim"
        -     tiers: [{plugins: [{name: gang}, {name: predicates}, {name: proportion}]}]
        +     tiers: [{plugins: [{name: gang}, {name: predicates}, {name: capacity}]}]
          ---
          apiVersion: scheduling.volcano.sh/v1beta1
          kind: Queue
          metadata: {name: research}
          spec: {deserved: {nvidia.com/gpu: 8}}
    """
    if not (config := _only_config(config_map, unit)):
        return
    needs = [need for queue in unit.all(Queue) for need in _of_queue(queue, config)]
    needs += [need for job in unit.all(Job) if _goes_to_volcano(job) for need in _of_job(job, config)]
    for need in {need.lacking: need for need in reversed(needs)}.values():
        place = config.field["actions"] if need.is_action else config.place_for(need.lacking)
        yield Finding(
            f"Volcano's scheduler runs without {need.lacking}, so {need.effect}",
            Label(place, f"add {need.lacking}"),
            [Label(need.setting, "relies on it", on_key=True)],
        )


@VOLCANO.rule(id="gang-vetoes-preemption", severity=Severity.WARNING, summary="Preemption is on and finds no victim")
def gang_vetoes_preemption(config_map: ConfigMap, unit: Unit) -> Iterator[Finding]:
    """The `gang` plugin gives up only the pods that a job has beyond its gang. So where every gang is its whole job,
    `preempt` evicts nothing, whatever the priorities. Volcano's own configuration sets `enablePreemptable: false`.

    It is reported if the project's jobs differ in priority, and no plugin of another tier can name victims.

    Source: volcano-sh/volcano pkg/scheduler/plugins/gang/gang.go and pkg/scheduler/framework/session_plugins.go@v1.15.1

    Example:
          # base: config-map
          data:
            volcano-scheduler.conf: |
              actions: "enqueue, allocate, preempt, backfill"
        -     tiers: [{plugins: [{name: priority}, {name: gang}]}]
        +     tiers: [{plugins: [{name: priority}, {name: gang, enablePreemptable: false}]}]
          ---
          # base: volcano-job
          ---
          # base: volcano-job
          metadata: {name: hotfix}
          spec: {priorityClassName: urgent}
    """
    config = _only_config(config_map, unit)
    if not config or "preempt" not in config.actions or "gangpreempt" in config.actions:
        return
    voters = [names for tier in config.field["tiers"] if (names := _naming_victims(tier))]
    if len(voters) != 1 or "gang" not in voters[0]:
        return
    jobs = [job for job in unit.all(Job) if _goes_to_volcano(job)]
    is_whole = all(job.gang and job.gang.size and job.gang.size == job.pod_count for job in jobs)
    if is_whole and len({job.priority_class.text for job in jobs}) > 1:
        yield Finding(
            "the gang plugin spares each job that has no pods beyond its gang, so no job preempts another",
            Label(config.plugins["gang"]["name"], "add enablePreemptable: false"),
            [Label(next(job.priority_class for job in jobs if job.priority_class), "only orders the waiting jobs")],
        )


def _naming_victims(tier: Field) -> set[str]:
    enabled = (plugin["name"].text for plugin in tier["plugins"] if plugin["enablePreemptable"].value is not False)
    return {name for name in enabled if name in _CHOOSE_VICTIMS}


def _only_config(config_map: ConfigMap, unit: Unit) -> SchedulerConfig | None:
    """Returns the scheduler's configuration in a ConfigMap, if it is known and the project holds no other."""
    config = scheduler_config(config_map)
    if not config or not config.is_known or unit.is_loose_chart:
        return None
    text = config_map.field["data"][CONFIG_KEY].value
    has_other = any(other.field["data"][CONFIG_KEY].value not in (None, text) for other in unit.all(ConfigMap))
    return None if has_other else config


def _of_queue(queue: Queue, config: SchedulerConfig) -> Iterator[_Need]:
    spec, capacity = queue.spec, config.plugins.get("capacity")
    # The webhook asks for `deserved` beside a guarantee, whatever the plugin.
    if spec["deserved"].value and not spec["guarantee"].value and not capacity:
        yield _Need(spec["deserved"], "the capacity plugin", "what a queue deserves is ignored")
    elif spec["capability"].value and not capacity and "proportion" not in config.plugins:
        yield _Need(spec["capability"], "the proportion plugin", "no queue's capability is enforced")
    elif spec["deserved"].value and spec["reclaimable"].value is True and capacity and "reclaim" not in config.actions:
        yield _Need(spec["reclaimable"], "the reclaim action", "no queue gets back what it has lent", is_action=True)
    for key, limit in () if capacity else spec["capability"].entries():
        if DEVICE_CLASS_PREFIX in key:
            yield _Need(limit, "the capacity plugin", "no claimed device counts against a queue")
    is_nested = any(plugin["enableHierarchy"].value for plugin in config.plugins.values())
    if spec["parent"].text not in (None, "", "root") and not is_nested:
        yield _Need(spec["parent"], "enableHierarchy on the capacity plugin", "a parent queue limits nothing")
    if spec["affinity"].value and "nodegroup" not in config.plugins:
        yield _Need(spec["affinity"], "the nodegroup plugin", "a queue's jobs go to any node")


def _goes_to_volcano(job: Job) -> bool:
    gang = job.gang
    return (gang and gang.scheduler) == VolcanoJob.SCHEDULER or any(
        name.value == VolcanoJob.SCHEDULER for name in job.named_schedulers
    )


def _of_job(job: Job, config: SchedulerConfig) -> Iterator[_Need]:
    plugins = config.plugins
    read_by = [(job.annotations[key], plugin) for key, plugin in _PLUGIN_OF_ANNOTATION.items()]
    read_by += [(job.spec["priorityClassName"], "priority"), (job.spec["networkTopology"], "network-topology-aware")]
    for pod in job.pods:
        read_by += [(pod.spec["nodeSelector"], "predicates"), (pod.spec["affinity"], "predicates")]
        boxes = pod.all_containers
        asks_for_nothing = boxes and job.is_fully_known and not any(box.field["resources"].value for box in boxes)
        if asks_for_nothing and "backfill" not in config.actions and not job.cluster.all(LimitRange):
            effect = "a pod that asks for no resource is never placed"
            yield _Need(boxes[0].field["name"], "the backfill action", effect, is_action=True)
        for name, amount in (amount for box in boxes for amount in box.amounts):
            if (switch := _SWITCH_OF_RESOURCE.get(name)) and not config.is_switched_on(switch):
                yield _Need(amount, f"{switch} on the deviceshare plugin", f"a pod with {name} gets no GPU")
    for setting, plugin in read_by:
        if setting.value and plugin not in plugins:
            yield _Need(setting, f"the {plugin} plugin", f"it ignores {setting.key}")
