"""Where kustomize's result hangs on how it holds a value, the render is the same or is declined. It never differs."""

import pytest

from support.kustomizing import real_values, render, strictly, values
from support.repos import write

HEAD = "apiVersion: apps/v1\nkind: StatefulSet\nmetadata:\n  name: a\n"
JSON_PATCH = "patches: [{target: {name: a}, patch: '- {op: add, path: /z, value: 1}'}]\n"
ORIGINS = "buildMetadata: [originAnnotations]\n"
VAR = "vars: [{name: V, objref: {apiVersion: apps/v1, kind: StatefulSet, name: a}, fieldref: {fieldPath: v}}]\n"
COPY = "replacements: [{source: {name: a, fieldPath: v}, targets: [{select: {name: a}, fieldPaths: [%s]}]}]\n"


def build(settings, rest, **patches):
    files = {"kustomization.yaml": f"resources: [r.yaml]\n{settings}", "r.yaml": HEAD + rest}
    return files | {f"{name}.yaml": HEAD + text for name, text in patches.items()}


def in_a_list(annotation):
    item = f"{{apiVersion: v1, kind: ConfigMap, metadata: {{name: a, annotations: {{a: {annotation}}}}}}}"
    return build("", "") | {"r.yaml": f"apiVersion: v1\nkind: ConfigMapList\nitems: [{item}]\n"}


BUILT = {
    "long-number": (build(JSON_PATCH, "v: 9223372036854775807"), "v", 9223372036854776000),
    "long-number-with-no-patch": (build("", "v: 9223372036854775807"), "v", 9223372036854775807),
    "annotation-in-a-list": (in_a_list("1.10"), "metadata annotations a", "1.1"),
    "first-merge-over-on": (build("patches: [{path: p.yaml}]", "v: on", p="v: 2"), "v", 2),
    "escape-in-a-script": (build("", "v: printf '\\x85'"), "v", "printf '\\x85'"),
    "var-with-build-metadata": (
        build(VAR + "commonAnnotations: {a: $(V)}\nbuildMetadata: [managedByLabel]", "v: x"),
        "spec template metadata annotations a",
        "$(V)",
    ),
}
DECLINED = {
    "second-merge-over-on": build("patches: [{path: p.yaml}, {path: q.yaml}]", "v: on", p="w: 1", q="v: 2"),
    "json-patch-drops-the-origin": build(ORIGINS + JSON_PATCH.replace("/z, value: 1", "/metadata/annotations"), ""),
    "merge-patch-drops-the-origin": build(ORIGINS + "patches: [{path: p.yaml}]", "", p="  annotations: null"),
    "next-line": build("", 'v: "a\\Nb"'),
    "delete-in-a-setting": build('commonAnnotations: {a: "\\x7f"}', ""),
    "control-in-a-generator": build("configMapGenerator: [{name: a, files: [f.yaml]}]", "", f="\x9f"),
    "number-in-an-annotation": build(JSON_PATCH, "  annotations: {run: 12345678}"),
    "date-in-a-list": in_a_list("2024-01-01"),
    "copy-after-a-json-patch": build(JSON_PATCH + COPY % "w", "v: 1.10\nw: x"),
    "var-after-a-json-patch": build(JSON_PATCH + VAR, "v: 2024-01-01"),
    "digits-over-a-map": build(COPY % "w", "v: '1'\nw: {a: b}"),
    "digits-as-a-namespace": build(COPY % "metadata.namespace", "  namespace: ml\nv: '1'"),
}


@pytest.mark.parametrize(("files", "path", "expected"), BUILT.values(), ids=BUILT)
def test_in_process(files, path, expected, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    (document,) = render(write(tmp_path, files)).documents
    assert strictly(document.at(*path.split()).value) == strictly(expected)


@pytest.mark.parametrize("files", DECLINED.values(), ids=DECLINED)
def test_declined_with_no_kustomize(files, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    output = render(write(tmp_path, files))
    assert (len(output.unchecked), output.documents, output.problems) == (1, (), ())


@pytest.mark.needs("kustomize")
@pytest.mark.parametrize("files", [*(case[0] for case in BUILT.values()), *DECLINED.values()], ids=[*BUILT, *DECLINED])
def test_real_kustomize_agrees(files, tmp_path):
    assert strictly(values(render(write(tmp_path, files)))) == strictly(real_values(tmp_path))


@pytest.mark.parametrize(("written", "status"), [("{{ x }}", 1), ("'{{ x }}'", 0)])
def test_render_fails_on_a_tag_that_is_not_quoted(written, status, cli, tmp_path):
    write(tmp_path, build("", f"v: {written}"))
    result = cli("render")
    assert (result.exit_code, "r.yaml:5:4" in result.stderr, not result.stdout) == (status, bool(status), bool(status))
