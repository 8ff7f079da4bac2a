"""The trial's job: where it comes from, and how Katib tells that it has ended."""

import re
from collections.abc import Iterator

from trainlint.kinds.job import Job
from trainlint.kinds.katib import Experiment, condition, success_type, trial_defaults
from trainlint.lint import Finding, Fix, Label, Remove, SetValue, Severity, rule
from trainlint.source.placeholders import has_placeholder
from trainlint.source.wording import listing

from .wording import REFUSED, not_one_of

_COLLECTION_SECONDS = 60


@rule(id="invalid-trial-spec", severity=Severity.ERROR, summary="Trial's template is not a nameless manifest")
def invalid_trial_spec(experiment: Experiment) -> Iterator[Finding]:
    """A trial's template needs `apiVersion` and `kind`, and must leave its name and namespace to Katib.

    One in a ConfigMap must be there under `templatePath`, and be YAML even before it is filled in: quote a placeholder
    inside `[...]` or `{...}`.

    Source: kubeflow/katib pkg/webhook/v1beta1/experiment/validator/validator.go@v0.19.0,
    pkg/controller.v1beta1/experiment/manifest/generator.go

    Example:
          apiVersion: kubeflow.org/v1beta1
          kind: Experiment
          metadata: {name: search}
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
        -       metadata: {name: trial}
    """
    if spec := experiment.trial_spec:
        for key in ("name", "namespace"):
            if (field := spec["metadata"][key]).value:
                fix = Fix(f"remove the {key}", [Remove(field)], safe=True)
                yield Finding(f"the trial's job has a {key}, so {REFUSED}", Label(field, "Katib sets this"), fix=fix)
        if missing := [key for key in ("apiVersion", "kind") if not spec[key].value]:
            yield Finding(f"the trial's job has no {listing(missing)}, so {REFUSED}", Label(spec[missing[0]]))
    elif (text := experiment.template_text) is not None and text.parent is not None:
        path, keys = experiment.template["configMap"]["templatePath"], [key for key, _ in text.parent.entries()]
        if not text:
            yield not_one_of(path, keys, f"the ConfigMap has no {path.text}, so {REFUSED}")
        elif text.string and "{{" not in text.string:
            yield Finding("this is not a YAML manifest, so no trial can be rendered", Label(text, on_key=True))


@rule(id="trial-kind-not-enabled", severity=Severity.WARNING, summary="Stock Katib cannot run this kind")
def trial_kind_not_enabled(experiment: Experiment) -> Iterator[Finding]:
    """Katib may create only the kinds in its RBAC and its `trialResources`.

    A stock install has MXJob from 0.13 to 0.17, and TrainJob from 0.19. It never had PaddleJob, JAXJob or Volcano's
    Job. Any cluster can add them, so this is only advice where the Experiment has conditions of its own.

    Source: kubeflow/katib manifests/v1beta1/components/controller/rbac.yaml@v0.19.0

    Example (katib=0.18):
          apiVersion: kubeflow.org/v1beta1
          kind: Experiment
          metadata: {name: search}
          spec:
            objective: {type: minimize, objectiveMetricName: loss}
            algorithm: {algorithmName: random}
            maxTrialCount: 12
            parameters: [{name: lr, parameterType: double, feasibleSpace: {min: "0.01", max: "0.1"}}]
            trialTemplate:
              primaryContainerName: node
              trialParameters: [{name: lr, reference: lr}]
              successCondition: status.conditions.#(type=="Complete")#|#(status=="True")#
              failureCondition: status.conditions.#(type=="Failed")#|#(status=="True")#
              trialSpec:
        -       apiVersion: trainer.kubeflow.org/v1alpha1
        -       kind: TrainJob
        -       spec:
        -         runtimeRef: {name: torch-distributed}
        -         trainer: {command: [torchrun, train.py, "--lr=${trialParameters.lr}"]}
        +       apiVersion: batch/v1
        +       kind: Job
        +       spec:
        +         template:
        +           spec:
        +             restartPolicy: Never
        +             containers: [{name: node, image: "train:1.0", command: [train, "--lr=${trialParameters.lr}"]}]
    """
    trial = experiment.trial
    if not isinstance(trial, Job) or not experiment.template["successCondition"]:
        return
    if not trial_defaults(trial.kind, experiment.release) or trial.component == "volcano":
        yield Finding(
            f"a stock Katib {experiment.release} may not create {trial.api_version} {trial.kind}, and no trial starts",
            Label(trial.field["kind"], "add it to Katib's RBAC and trialResources"),
        )


@rule(id="missing-trial-condition", severity=Severity.ERROR, summary="Katib has no default conditions for this trial")
def missing_trial_condition(experiment: Experiment) -> Iterator[Finding]:
    """Katib fills in `successCondition` and `failureCondition` only for an inline template of a kind that it knows.

    Source: kubeflow/katib pkg/apis/controller/experiments/v1beta1/experiment_defaults.go@v0.19.0

    Example:
          apiVersion: kubeflow.org/v1beta1
          kind: Experiment
          metadata: {name: search}
          spec:
            objective: {type: minimize, objectiveMetricName: loss}
            algorithm: {algorithmName: random}
            maxTrialCount: 12
            parameters: [{name: lr, parameterType: double, feasibleSpace: {min: "0.01", max: "0.1"}}]
            trialTemplate:
              primaryContainerName: main
              trialParameters: [{name: lr, reference: lr}]
              configMap: {configMapName: templates, configMapNamespace: kubeflow, templatePath: job.yaml}
              successCondition: status.conditions.#(type=="Complete")#|#(status=="True")#
        +     failureCondition: status.conditions.#(type=="Failed")#|#(status=="True")#
    """
    template, trial = experiment.template, experiment.trial
    kind = template["trialSpec"]["kind"]
    if experiment.defaults or not (kind.text or (template["configMap"] and not template["trialSpec"])):
        return
    types = {"successCondition": trial and success_type(trial.group, trial.kind), "failureCondition": "Failed"}
    if missing := [key for key in types if not template[key].value]:
        edits = [SetValue(template[key], condition(name)) for key in missing if (name := types[key])]
        subject = f"a {kind.text}" if kind else "a template from a ConfigMap"
        yield Finding(
            f"Katib {experiment.release} has no default {listing(missing)} for {subject}, so its webhook refuses it",
            Label(template[missing[0]], f"needs {listing(missing)}"),
            [Label(kind or template["configMap"])],
            Fix("add the conditions", edits) if types["successCondition"] else None,
        )


@rule(id="wrong-trial-condition", severity=Severity.ERROR, summary="Trial waits for a condition that its job never has")
def wrong_trial_condition(experiment: Experiment) -> Iterator[Finding]:
    """A batch Job and a TrainJob end with `Complete`, the Training Operator's jobs with `Succeeded`.

    A Volcano Job has neither, yet gets the defaults of a batch Job, because Katib looks only at the kind's name. With a
    condition of another kind, finished trials stay Running and the search stalls.

    Source: kubeflow/katib pkg/controller.v1beta1/trial/util/job_util.go@v0.19.0

    Example:
          apiVersion: kubeflow.org/v1beta1
          kind: Experiment
          metadata: {name: search}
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
        -     successCondition: status.conditions.#(type=="Succeeded")#|#(status=="True")#
        +     successCondition: status.conditions.#(type=="Complete")#|#(status=="True")#
    """
    trial, template = experiment.trial, experiment.template
    if trial is None or not trial.KIND:
        return
    effect = "so finished trials stay Running and the search stalls"
    if trial.component == "volcano":
        written = template["successCondition"]
        if '(type=="' in (written.string or "") or (not written and experiment.defaults):
            edits = [
                SetValue(template[key], f'status.[@this].#(state.phase=="{phase}")')
                for key, phase in (("successCondition", "Completed"), ("failureCondition", "Failed"))
            ]
            message = f"a Volcano Job has no typed conditions for Katib to wait for, {effect}"
            yield Finding(message, Label(written, "test status.state.phase"), fix=Fix("test the phase", edits))
        return
    success = success_type(trial.group, trial.kind)
    for key, real in (("successCondition", success), ("failureCondition", "Failed")) if success else ():
        text = template[key].string or ""
        found = re.match(r'status\.conditions\.#\(type=="(\w+)"\)', text)
        if found and not has_placeholder(text) and found[1] not in (real, "SuccessCriteriaMet", "FailureTarget"):
            is_swapped = found[1] in (success, "Failed", "Running", "Created")
            yield Finding(
                f"{key} tests for {found[1]}, but a {trial.kind} reports {real}, "
                + ("so trials get the wrong verdict" if is_swapped else effect),
                Label(template[key]),
                fix=Fix(f"test for {real}", [SetValue(template[key], text.replace(f'"{found[1]}"', f'"{real}"', 1))]),
            )


@rule(id="short-trial-ttl", severity=Severity.WARNING, summary="Trial's job may be deleted before Katib has read it")
def short_trial_ttl(experiment: Experiment) -> Iterator[Finding]:
    """Katib makes the job again if it is gone while its trial is unfinished, so a short TTL can run a trial twice.

    No TTL is needed: Katib deletes the job itself, unless `retain` is set.

    Source: kubeflow/katib pkg/controller.v1beta1/trial/trial_controller.go@v0.19.0

    Example:
          apiVersion: kubeflow.org/v1beta1
          kind: Experiment
          metadata: {name: search}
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
        -         ttlSecondsAfterFinished: 0
    """
    trial = experiment.trial
    ttl = trial.ttl if isinstance(trial, Job) else None
    if ttl and ttl.integer is not None and ttl.integer < _COLLECTION_SECONDS:
        message = f"the job is deleted {ttl.integer} s after it ends; if its metrics are not in by then, it runs again"
        yield Finding(message, Label(ttl), fix=Fix("remove the TTL", [Remove(ttl)]))
