import json
import subprocess

import pytest

from trainlint.source.loader import load
from trainlint.source.scalars import Dialect
from trainlint.source.text import Source

NUMBERS = {"1e-4": 0.0001, "1e3": 1000, "3E+2": 300, "1.0": 1, "1.": 1, "1.10": 1.1, ".5": 0.5, "1234e56": 1.234e59}
NUMBERS |= {"0755": 493, "089": 89, "0o17": 15, "0x1F": 31, "0b11": 3, "1_000": 1000, "+1": 1, "-0x1F": -31}
WORDS = {"True": True, "TRUE": True, "false": False, "null": None, "Null": None, "~": None, "": None}
TEXTS = ["tRUE", "1:30", "12e4567", "None", "100m", "1.2.3", "=", "0x", "2024-13-45", "._5", "2024-01-15T10:00:00Z"]
SAME = NUMBERS | WORDS | {text: text for text in TEXTS} | {"!!str 1": "1", "'on'": "on", '"1"': "1"}
BY_KUBECTL = SAME | {"on": True, "yes": True, "Y": True, "off": False, "n": False, "2024-1-5": "2024-1-5"}
BY_KUSTOMIZE = SAME | {"on": "on", "yes": "yes", "Y": "Y", "off": "off", "n": "n", "2024-1-5": "2024-01-05T00:00:00Z"}


def typed(value):
    return type(value), value


def manifest(written):
    return "apiVersion: a/v1\nkind: A\nmetadata: {name: a}\nspec:\n" + "".join(f"- v: {text}\n" for text in written)


def read(written, dialect):
    return [typed(item["v"].value) for item in load(Source("a", manifest(written)), dialect).documents[0]["spec"]]


def kubectl_reads(text):
    command = ["kubectl", "label", "--local", "--filename=-", "--output=json", "a=b"]
    output = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    return [typed(item.get("v")) for item in json.loads(output)["spec"]]


@pytest.mark.parametrize(("dialect", "table"), [(Dialect.KUBECTL, BY_KUBECTL), (Dialect.KUSTOMIZE, BY_KUSTOMIZE)])
def test_a_plain_scalar_gets_the_type_of_its_reader(dialect, table):
    assert read(table, dialect) == list(map(typed, table.values()))


def test_words_and_dates_stay_text_in_a_spec():
    written = ["on", "no", "2024-01-15", ".inf"]
    assert read(written, Dialect.SPEC) == list(map(typed, written))


@pytest.mark.needs("kubectl")
def test_agrees_with_kubectl():
    assert read(BY_KUBECTL, Dialect.KUBECTL) == kubectl_reads(manifest(BY_KUBECTL))


@pytest.mark.needs("kubectl", "kustomize")
def test_agrees_with_kustomize(tmp_path):
    (tmp_path / "a.yaml").write_text(manifest(BY_KUSTOMIZE))
    (tmp_path / "kustomization.yaml").write_text("resources: [a.yaml]\n")
    built = subprocess.run(["kustomize", "build", tmp_path], capture_output=True, text=True, check=True).stdout
    assert read(BY_KUSTOMIZE, Dialect.KUSTOMIZE) == kubectl_reads(built)
