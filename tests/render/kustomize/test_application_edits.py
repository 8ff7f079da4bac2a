"""An Application's `source.kustomize`."""

import pytest

from support.repos import write
from support.small_builds import overlay, shown
from trainlint.render.kustomize import Kustomizer
from trainlint.source.files import Files
from trainlint.source.scalars import Dialect

IMAGE = ("spec", "template", "spec", "containers", 0, "image")
OWN_IMAGE = "images: [{name: example.com/serve, newName: mirror, newTag: v1}]"


def rendered(root, own, edits):
    files = Files(str(write(root, overlay(own) | {"app.yaml": edits})))
    return Kustomizer(files).render("prod", files.load("app.yaml", Dialect.KUBECTL).documents[0])


@pytest.mark.parametrize(
    ("own", "edits", "path", "value"),
    [
        ("namePrefix: a-", "namePrefix: b-", ("metadata", "name"), "b-server"),
        ("namespace: a", "namespace: b", ("metadata", "namespace"), "b"),
        (OWN_IMAGE, "images: ['example.com/serve:v2']", IMAGE, "example.com/serve:v2"),
        (OWN_IMAGE, "images: ['example.com/serve=*:v2']", IMAGE, "mirror:v2"),
        ("", "replicas: [{name: server, count: 5}]", ("spec", "replicas"), 5),
        ("", "commonLabels: {a: b}", ("spec", "selector", "matchLabels", "a"), "b"),
        (
            "",
            "{commonLabels: {a: b}, labelWithoutSelector: true, labelIncludeTemplates: true}",
            ("spec", "template", "metadata", "labels", "a"),
            "b",
        ),
        (
            "commonAnnotations: {a: old}",
            "{commonAnnotations: {a: new}, forceCommonAnnotations: true}",
            ("metadata", "annotations", "a"),
            "new",
        ),
        ("", "patches:\n- target: {kind: Deployment}\n  patch: '- {op: add, path: /a, value: b}'", ("a",), "b"),
    ],
)
def test_the_edit_wins_and_is_the_place(own, edits, path, value, tmp_path):
    field = rendered(tmp_path, own, edits).documents[1].at(*path)
    assert (field.value, field.span.file) == (value, "app.yaml")


@pytest.mark.parametrize(
    ("own", "edits", "place"),
    [
        ("commonLabels: {a: old}", "commonLabels: {a: new}", "app.yaml:1 new"),
        ("", "images: [serve]", "app.yaml:1 serve"),
        ("", "components: [gone]", "app.yaml:1 gone"),
    ],
)
def test_an_edit_that_fails(own, edits, place, tmp_path):
    assert [shown(problem.span) for problem in rendered(tmp_path, own, edits).problems] == [place]


def test_a_missing_component_may_be_ignored(tmp_path):
    assert rendered(tmp_path, "", "{components: [gone], ignoreMissingComponents: true}").documents
