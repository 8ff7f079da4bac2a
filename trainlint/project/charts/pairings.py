"""All pairings of a project: from the flags, the config, `helm` commands and guesses, in that order of weight."""

import json
import re
import zlib
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from trainlint.config.root import CONFIG_NAMES
from trainlint.render.file_names import CHART, COMMAND_LINE, DEFAULT_VALUES
from trainlint.render.output import Unchecked
from trainlint.source.field import Field
from trainlint.source.files import folders_above, inside, is_under
from trainlint.source.generated import SPECS
from trainlint.source.problems import InputError, Problem
from trainlint.util.patterns import gitignore_matcher
from trainlint.util.text import join_words

from ..discovery.listing import is_kustomization
from ..workspace import Workspace
from .pairing import Pairing

if TYPE_CHECKING:  # a repo without charts need not wait for these imports
    from .guessing import Guess
    from .installs import Installs

_MANIFEST = re.compile(rb"""(?m)^(?:\xef\xbb\xbf)?["']?(?:apiVersion|kind)["']?:|\A\s++apiVersion:""")
_ASKS_FOR_DEVICES = re.compile(
    rb"""(?im)^[ -]*["']?(?:[\w.]+/)?\w*(?:gpus?|tpu|neuron|nnodes)\w*["']?: *["']?[1-9${]"""
)
_MOST_NAMED = 3
_LONGEST_LABEL = 16
"""A made-up name must be too short to break a limit on names."""


def as_pattern(name: str) -> str:
    """Returns a pattern of a `.gitignore` that takes in only this file."""
    return ("" if "/" in name else "/") + re.sub(r"[][*?\\]|^[!#]", r"\\\g<0>", name)


class Pairings:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    @cached_property
    def all(self) -> list[Pairing]:
        guessed = [
            Pairing(guess.charts[0], (name,), "guess", self._workspace.files.source(name).span(0, 0))
            for name, guess in self._guesses.items()
            if guess.is_sure
        ]
        charts = {pairing.chart for pairing in self._asked}
        others = [pairing for pairing in (*self._stated, *guessed) if pairing.chart not in charts]
        return [*self._asked, *_with_release_names(others)]

    def reading(self, names: Iterable[str]) -> list[int]:
        """Returns the numbers, in `all`, of the pairings that read one of these files."""
        paths = (path for name in names for path in (name, *folders_above(name))) if self.all else ()
        return sorted({number for path in paths for number in self._by_input.get(path, ())})

    def in_use(self, deployed: Container[str]) -> list[Pairing]:
        return [pairing for pairing in self.all if not self.is_overruled(pairing, deployed)]

    def is_overruled(self, pairing: Pairing, deployed: Container[str]) -> bool:
        """A deliverer or a kustomization knows better than a README or a guess how its files are used."""
        starts = pairing.overrides or [inside(pairing.chart, CHART)]
        is_taken = all(name in deployed or self._workspace.includes.readers(name) for name in starts)
        return is_taken and pairing.basis in ("command", "guess")

    def name_of(self, pairing: Pairing) -> str:
        """Returns the values file that tells it best from the others, or else its chart."""
        return min(reversed(pairing.overrides), key=self._uses.__getitem__, default=pairing.chart)

    def covers(self, chart: str) -> bool:
        """Returns whether a chart is only ever installed as its pairings say, and never with its defaults alone."""
        bases = {self.all[number].basis for number in self._by_input.get(chart, ())}
        return bool(bases) and (bases != {"guess"} or not self._workspace.files.is_file(inside(chart, DEFAULT_VALUES)))

    def unpaired(self) -> Iterator[Unchecked]:
        """Names the files that look like the values of a job, and the patterns of the config that fit no file."""
        workspace = self._workspace
        for name, guess in self._guesses.items():
            if guess.charts and not guess.is_sure:
                charts = join_words(guess.charts[:_MOST_NAMED], "or")
                yield Unchecked(name, f"it may be values for {charts}; {self._advice(name, guess.charts[0])}")
        asking = [name for name in self._candidates if _ASKS_FOR_DEVICES.search(workspace.search.texts[name])]
        for name in self._loose(asking):
            is_unplaced = name not in self._guesses or not self._guesses[name].charts
            if is_unplaced and self._document(name):
                if chart := self._installs.for_other_charts.get(name):
                    reason = f"it is values for {chart}, which is not in this repo; pipe `helm template` into `check -`"
                    yield Unchecked(name, reason)
                elif "values" in name.lower() or b"image" in workspace.search.texts[name]:
                    yield Unchecked(name, f"it may be the values of a job; {self._advice(name, 'CHART')}")
        for name in workspace.listing.templates:
            is_values = "values" in name.lower() and not workspace.listing.is_part_of_a_chart(name)
            text = workspace.content_or_empty(name) if is_values else b""
            if _ASKS_FOR_DEVICES.search(text) and not _MANIFEST.search(text):
                yield Unchecked(name, "it is a template of a job's values; pass the result to `check CHART --values`")
        for entry in workspace.config.document["charts"]:
            if entry["values"].value and not self._matching(entry):
                yield Unchecked(workspace.config.name, f"no values file fits the patterns for {entry['path'].value}")

    def _advice(self, name: str, chart: str) -> str:
        path = chart if re.fullmatch(r"[A-Za-z][\w./-]*", chart) else json.dumps(chart)
        entry = f"{{path: {path}, values: [{json.dumps(as_pattern(name))}]}}"
        return f"add to {self._workspace.config.name}: `charts: [{entry}]`"

    @cached_property
    def _installs(self) -> "Installs":
        from .installs import Installs

        return Installs(self._workspace)

    @property
    def _asked(self) -> list[Pairing]:
        return self._installs.of_the_flags if COMMAND_LINE in self._workspace.files.unsaved else []

    @cached_property
    def _stated(self) -> list[Pairing]:
        """A command that agrees with the config stays, as it knows the flags and the other values files."""
        configured = list(self._configured())
        written = self._installs.written if self._workspace.listing.charts else []
        pairs = {(pairing.chart, pairing.values[0]) for pairing in configured}
        names = {name for _, name in pairs}
        agreeing = [
            pairing
            for pairing in written
            if all(name not in names or (pairing.chart, name) in pairs for name in pairing.overrides)
        ]
        taken = {(pairing.chart, name) for pairing in agreeing for name in pairing.values}
        return [*agreeing, *(pairing for pairing in configured if (pairing.chart, pairing.values[0]) not in taken)]

    def _configured(self) -> Iterator[Pairing]:
        workspace = self._workspace
        for entry in workspace.config.document["charts"]:
            chart = workspace.files.name(workspace.files.path(entry["path"].value))
            if workspace.files.is_file(inside(chart, CHART)):
                yield from (Pairing(chart, (name,), "config", entry["path"].span) for name in self._matching(entry))
            elif not workspace.is_left_out_of_checkout(inside(chart, CHART)):
                raise InputError(Problem("config", f"{chart} has no {CHART}", entry["path"].span, "name a chart"))

    def _matching(self, entry: Field) -> list[str]:
        return list(filter(gitignore_matcher(pattern.value for pattern in entry["values"]), self._candidates))

    @cached_property
    def _candidates(self) -> list[str]:
        """The YAML files that are no manifest, and no part of a chart."""
        listing = self._workspace.listing
        return sorted(
            name
            for name, text in self._workspace.search.texts.items()
            if name.endswith((".yaml", ".yml", ".json")) and not _MANIFEST.search(text)
            if not (name in CONFIG_NAMES or is_kustomization(name) or listing.is_part_of_a_chart(name))
        )

    def _loose(self, candidates: list[str]) -> list[str]:
        """Returns those for which nothing is stated, and that belong to no other tool. This parses kustomizations."""
        workspace = self._workspace
        taken = {name for pairing in (*self._stated, *self._asked) for name in pairing.inputs}
        taken.update(inside(chart, DEFAULT_VALUES) for chart in workspace.listing.charts)
        return [
            name
            for name in candidates
            if name not in taken and not name.endswith(".json") and not re.search(r"(?:^|/)\.\w", name)
            if not is_under(name, {SPECS}) and not workspace.includes.readers(name)
        ]

    @cached_property
    def _guesses(self) -> dict[str, "Guess"]:
        if not self._workspace.listing.charts:
            return {}
        from .guessing import Guesser

        guesser, others = Guesser(self._workspace), self._installs.for_other_charts
        documents = ((name, self._document(name)) for name in self._loose(self._candidates) if name not in others)
        return {name: guesser.guess(name, document) for name, document in documents if document}

    def _document(self, name: str) -> Field | None:
        from trainlint.render.helm.reading import documents_in

        documents = documents_in(self._workspace.files, name) if self._workspace.search.texts[name] else []
        return documents[0] if len(documents) == 1 and documents[0].is_map and documents[0].value else None

    @cached_property
    def _by_input(self) -> dict[str, list[int]]:
        index: dict[str, list[int]] = {}
        for number, pairing in enumerate(self.all):
            for name in pairing.inputs:
                index.setdefault(name, []).append(number)
        return index

    @cached_property
    def _uses(self) -> Counter[str]:
        return Counter(name for pairing in self.all for name in pairing.values)


def _with_release_names(pairings: list[Pairing]) -> list[Pairing]:
    """Names each release that has none after its values file, so that `plan` and the rules can tell the jobs apart."""
    labels = [_label(pairing.overrides[-1]) if pairing.overrides else None for pairing in pairings]
    uses = Counter(labels)
    named = []
    for pairing, label in zip(pairings, labels, strict=True):
        if label and uses[label] > 1:
            digest = zlib.crc32(" ".join((pairing.chart, *pairing.overrides)).encode(errors="replace"))
            label = f"{label[: _LONGEST_LABEL - 5].rstrip('-')}-{digest % 0x10000:04x}"
        named.append(pairing._replace(made_up_name=label) if label else pairing)
    return named


def _label(name: str) -> str:
    """Returns `bert` for `jobs/bert.yaml`, `values-bert.yaml` and `bert/values.yaml`."""
    for part in reversed(name.rpartition(".")[0].lower().split("/")):
        if label := "-".join(word for word in re.findall(r"[a-z0-9]+", part) if word != "values"):
            return (label if label[0].isalpha() else f"job-{label}")[:_LONGEST_LABEL].rstrip("-")
    return "release"
