"""An Experiment's name, namespace, counts and required fields. Its CRD has no schema; only the webhook checks."""

from collections.abc import Iterator

from trainlint.kinds.builtin import Namespace
from trainlint.kinds.katib import Experiment, longest_experiment_name, namespace_label
from trainlint.kinds.katib.defaults import PARALLEL_TRIALS
from trainlint.kinds.names import MAX_LABEL_LENGTH
from trainlint.lint import Finding, Fix, Label, Remove, SetValue, Severity, rule
from trainlint.source.field import Field
from trainlint.source.spelling import nearest

from .wording import REFUSED, not_one_of

_LOOKALIKES = {"configMapName", "configMapNamespace", "maxFailedTrialCount", "parallelTrialCount", "algorithmSettings"}
_ENDLESS = ("random", "tpe", "multivariate-tpe", "bayesianoptimization", "cmaes", "sobol", "pbt", "enas")


@rule(id="invalid-experiment-name", severity=Severity.ERROR, summary="Experiment's name is too long or starts badly")
def invalid_experiment_name(experiment: Experiment) -> Iterator[Finding]:
    """The name must start with a letter, and from Katib 0.18 have at most 40 characters.

    It also has to fit into the name of the suggestion Service, `<name>-<algorithm>`, and those of the trials.

    Source: kubeflow/katib pkg/webhook/v1beta1/experiment/validator/validator.go@v0.19.0

    Example:
          apiVersion: kubeflow.org/v1beta1
          kind: Experiment
        - metadata: {name: 7b-search}
        + metadata: {name: search-7b}
          spec:
            objective: {type: minimize, objectiveMetricName: loss}
            algorithm: {algorithmName: random}
            maxTrialCount: 12
            parameters: [{name: lr, parameterType: double, feasibleSpace: {min: "0.01", max: "0.1"}}]
            trialTemplate:
              primaryContainerName: main
              trialParameters: [{name: lr, reference: lr}]
              trialSpec:
                apiVersion: batch/v1
                kind: Job
                spec:
                  template:
                    spec:
                      restartPolicy: Never
                      containers:
                        - {name: main, image: "train:1.0", command: [train, "--lr=${trialParameters.lr}"]}
    """
    name, field, release = experiment.name, experiment.metadata["name"], experiment.release
    if not name:
        return
    longest = longest_experiment_name(release, experiment.algorithm or "")
    if name[0].isdigit():
        yield Finding(f"the name does not start with a letter, so {REFUSED}", Label(field))
    elif len(name) > longest:
        derived = f"the names made from it pass {MAX_LABEL_LENGTH} and no trial runs"
        effect = f"the webhook of Katib {release} refuses it" if release >= (0, 18) else derived
        message = f"the name has {len(name)} characters and only {longest} fit, so {effect}"
        yield Finding(message, Label(field, f"shorten it by {len(name) - longest}"))
    elif "." in name:
        yield Finding("a dot cannot be in the name of the suggestion Service, so no trial runs", Label(field))


@rule(id="namespace-without-collector", severity=Severity.ERROR, summary="Namespace lacks Katib's injection label")
def namespace_without_collector(experiment: Experiment) -> Iterator[Finding]:
    """Katib's webhook refuses every Experiment in a namespace that does not let it inject the metrics collector.

    It is a warning where the Namespace is in another unit, which may never reach the same cluster.

    Source: kubeflow/katib pkg/webhook/v1beta1/experiment/validation_webhook.go@v0.19.0

    Example:
          apiVersion: v1
          kind: Namespace
          metadata:
            name: tuning
        +   labels: {katib.kubeflow.org/metrics-collector-injection: enabled}
          ---
          apiVersion: kubeflow.org/v1beta1
          kind: Experiment
          metadata: {name: search, namespace: tuning}
          spec:
            objective: {type: minimize, objectiveMetricName: loss}
            algorithm: {algorithmName: random}
            maxTrialCount: 12
            parameters: [{name: lr, parameterType: double, feasibleSpace: {min: "0.01", max: "0.1"}}]
            trialTemplate:
              primaryContainerName: main
              trialParameters: [{name: lr, reference: lr}]
              trialSpec:
                apiVersion: batch/v1
                kind: Job
                spec:
                  template:
                    spec:
                      restartPolicy: Never
                      containers:
                        - {name: main, image: "train:1.0", command: [train, "--lr=${trialParameters.lr}"]}
    """
    key = namespace_label(experiment.release)
    found = experiment.cluster.find(Namespace, experiment.namespace) if experiment.namespace else ()
    labels = [namespace.labels[key] for namespace in found]
    if labels and all(
        label.value != "enabled" and (label.string is None or label.text is not None) for label in labels
    ):
        yield Finding(
            f"the namespace {experiment.namespace} lacks the label {key}: enabled, so {REFUSED} {experiment.name}",
            Label(labels[0], "Katib needs this label"),
            fix=Fix("add the label", [SetValue(labels[0], "enabled")]),
            severity=None if found[0].cluster is experiment.cluster else Severity.WARNING,
        )


@rule(id="invalid-trial-count", severity=Severity.ERROR, summary="Trial counts are out of range or in conflict")
def invalid_trial_count(experiment: Experiment) -> Iterator[Finding]:
    """The counts must be positive, and from Katib 0.15 none may be above `maxTrialCount`.

    `parallelTrialCount` defaults to 3, so a `maxTrialCount` of 1 or 2 needs it set.

    Source: kubeflow/katib pkg/webhook/v1beta1/experiment/validator/validator.go@v0.19.0

    Example:
          apiVersion: kubeflow.org/v1beta1
          kind: Experiment
          metadata: {name: search}
          spec:
            objective: {type: minimize, objectiveMetricName: loss}
            algorithm: {algorithmName: random}
            maxTrialCount: 2
        +   parallelTrialCount: 2
            parameters: [{name: lr, parameterType: double, feasibleSpace: {min: "0.01", max: "0.1"}}]
            trialTemplate:
              primaryContainerName: main
              trialParameters: [{name: lr, reference: lr}]
              trialSpec:
                apiVersion: batch/v1
                kind: Job
                spec:
                  template:
                    spec:
                      restartPolicy: Never
                      containers:
                        - {name: main, image: "train:1.0", command: [train, "--lr=${trialParameters.lr}"]}
    """
    most, parallel, failed = (experiment.spec[f"{key}TrialCount"] for key in ("max", "parallel", "maxFailed"))
    for field, least in ((most, 1), (parallel, 1), (failed, 0)):
        if field.integer is not None and field.integer < least:
            yield Finding(f"{field.key} is {field.integer}, so {REFUSED}", Label(field, f"must be at least {least}"))
    if most.integer is None or most.integer < 1 or experiment.release < (0, 15):
        return
    for field, number in ((parallel, parallel.integer_or(PARALLEL_TRIALS)), (failed, failed.integer)):
        if number is not None and number > most.integer:
            yield Finding.between(
                f"{field.key} {'is' if field else 'defaults to'} {number}, above the maxTrialCount of {most.integer}, "
                f"so the webhook of Katib {experiment.release} refuses the Experiment",
                *([Label(field, "too many")] if field else []),
                Label(most, "the limit"),
                fix=Fix(f"set {field.key} to {most.integer}", [SetValue(field, most.integer)]),
            )


@rule(id="endless-experiment", severity=Severity.WARNING, summary="Nothing ends the Experiment")
def endless_experiment(experiment: Experiment) -> Iterator[Finding]:
    """Without `maxTrialCount` and `goal`, trials start until the algorithm has no more to suggest. Most never stop.

    Source: kubeflow/katib pkg/controller.v1beta1/experiment/util/status_util.go@v0.19.0

    Example:
          apiVersion: kubeflow.org/v1beta1
          kind: Experiment
          metadata: {name: search}
          spec:
            objective: {type: minimize, objectiveMetricName: loss}
            algorithm: {algorithmName: random}
        +   maxTrialCount: 12
            parameters: [{name: lr, parameterType: double, feasibleSpace: {min: "0.01", max: "0.1"}}]
            trialTemplate:
              primaryContainerName: main
              trialParameters: [{name: lr, reference: lr}]
              trialSpec:
                apiVersion: batch/v1
                kind: Job
                spec:
                  template:
                    spec:
                      restartPolicy: Never
                      containers:
                        - {name: main, image: "train:1.0", command: [train, "--lr=${trialParameters.lr}"]}
    """
    spec, is_endless = experiment.spec, experiment.algorithm in _ENDLESS
    if is_endless and spec["objective"].is_map and not spec["objective"]["goal"] and _is_absent(spec["maxTrialCount"]):
        yield Finding(
            f"with no maxTrialCount and no goal, the {experiment.algorithm} search starts trials for ever",
            Label(spec["maxTrialCount"], "set maxTrialCount"),
        )


@rule(id="incomplete-experiment", severity=Severity.ERROR, summary="Experiment lacks a field that Katib requires")
def incomplete_experiment(experiment: Experiment) -> Iterator[Finding]:
    """The API server accepts any Experiment, but Katib's webhook needs an objective, an algorithm and a template.

    Source: kubeflow/katib pkg/webhook/v1beta1/experiment/validator/validator.go@v0.19.0

    Example:
          apiVersion: kubeflow.org/v1beta1
          kind: Experiment
          metadata: {name: search}
          spec:
        -   objective: {type: minimize}
        +   objective: {type: minimize, objectiveMetricName: loss}
            algorithm: {algorithmName: random}
            maxTrialCount: 12
            parameters: [{name: lr, parameterType: double, feasibleSpace: {min: "0.01", max: "0.1"}}]
            trialTemplate:
              primaryContainerName: main
              trialParameters: [{name: lr, reference: lr}]
              trialSpec:
                apiVersion: batch/v1
                kind: Job
                spec:
                  template:
                    spec:
                      restartPolicy: Never
                      containers:
                        - {name: main, image: "train:1.0", command: [train, "--lr=${trialParameters.lr}"]}
    """
    spec, template = experiment.spec, experiment.template
    collector = spec["metricsCollectorSpec"]["collector"]
    required = [
        (spec, "objective algorithm trialTemplate"),
        (spec["objective"], "type objectiveMetricName"),
        (spec["algorithm"], "algorithmName"),
        (spec["earlyStopping"], "algorithmName"),
        (template, "primaryContainerName trialParameters"),
        (template["configMap"], "configMapName configMapNamespace templatePath"),
        (collector, "kind customCollector" if experiment.collector == "Custom" else "kind"),
        *((entry, "name reference") for entry in template["trialParameters"]),
        *((parameter.field, "parameterType feasibleSpace") for parameter in experiment.parameters),
    ]
    for holder, keys in required:
        for key in keys.split() if holder.is_map else ():
            if _is_absent(holder[key]):
                yield Finding(f"{holder[key].dotted} is not set, so {REFUSED}", Label(holder[key], f"needs {key}"))
    for holder, first, second in ((spec, "parameters", "nasConfig"), (template, "trialSpec", "configMap")):
        if holder[first].value and holder[second]:
            label = Label(holder[second], "keep only one", on_key=True)
            yield Finding(f"both {first} and {second} are set, so {REFUSED}", label, [Label(holder[first])])
        elif holder.is_map and _is_absent(holder[second]) and (holder[first].value == [] or _is_absent(holder[first])):
            yield Finding(f"neither {first} nor {second} is set, so {REFUSED}", Label(holder[first], f"needs {first}"))


def _is_absent(field: Field) -> bool:
    """A misspelt key is one mistake, which the schema reports."""
    if field.value not in (None, ""):
        return False
    others = {key for key, _ in field.parent.entries()} if field.parent is not None else set()
    return nearest(str(field.key), others - {field.key} - _LOOKALIKES) is None


@rule(id="invalid-experiment-value", severity=Severity.ERROR, summary="Value that Katib's webhook does not allow")
def invalid_experiment_value(experiment: Experiment) -> Iterator[Finding]:
    """Katib's webhook checks the words that its CRD leaves open, and that the objective is not listed twice.

    Source: kubeflow/katib pkg/webhook/v1beta1/experiment/validator/validator.go@v0.19.0

    Example:
          apiVersion: kubeflow.org/v1beta1
          kind: Experiment
          metadata: {name: search}
          spec:
        -   objective: {type: minimise, objectiveMetricName: loss}
        +   objective: {type: minimize, objectiveMetricName: loss}
            algorithm: {algorithmName: random}
            maxTrialCount: 12
            parameters: [{name: lr, parameterType: double, feasibleSpace: {min: "0.01", max: "0.1"}}]
            trialTemplate:
              primaryContainerName: main
              trialParameters: [{name: lr, reference: lr}]
              trialSpec:
                apiVersion: batch/v1
                kind: Job
                spec:
                  template:
                    spec:
                      restartPolicy: Never
                      containers:
                        - {name: main, image: "train:1.0", command: [train, "--lr=${trialParameters.lr}"]}
    """
    objective = experiment.spec["objective"]
    choices: list[tuple[Field, tuple[str, ...]]] = [
        (objective["type"], ("minimize", "maximize")),
        (experiment.spec["resumePolicy"], ("Never", "LongRunning", "FromVolume")),
    ]
    for parameter in experiment.parameters:
        choices.append((parameter.field["parameterType"], ("int", "double", "categorical", "discrete", "unknown")))
        if experiment.release >= (0, 18):
            choices.append(
                (parameter.space["distribution"], ("uniform", "logUniform", "normal", "logNormal", "unknown"))
            )
    for field, known in choices:
        if field.text and field.text not in known:
            yield not_one_of(field, known, f"{field.text} is no {field.key} that Katib knows, so {REFUSED}")
    for metric in objective["additionalMetricNames"] if experiment.release >= (0, 14) else ():
        if metric.text and metric.text == objective["objectiveMetricName"].text:
            fix = Fix("remove it from this list", [Remove(metric)], safe=True)
            yield Finding(f"{metric.text} is already the objective, so {REFUSED}", Label(metric), fix=fix)
