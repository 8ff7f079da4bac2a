"""`patches`, `patchesStrategicMerge` and `patchesJson6902`: finds the patch, tells its form, and picks the objects."""

import json
import re
from typing import NamedTuple

from trainlint.source.field import Field
from trainlint.source.loader import Loaded, load_embedded
from trainlint.source.scalars import Dialect
from trainlint.source.spelling import nearest
from trainlint.source.text import Excerpt, Source
from trainlint.source.values import Map

from ..editing import Entry, drop, entry_at, layered, new_map, on_layer, with_child
from ..errors import BAD_PATCH, INVALID, BuildError, Repair, UnsupportedError
from ..folders import Folder, is_inline
from ..objects import Object, with_strings
from ..reading import first_document, load_file, objects_in
from ..selecting import selects
from ..state import State
from ..trace import Deleted, KeptNull, KeyTwice
from .jsonpatch import apply_operations
from .merging import DIRECTIVE, Merger

_STARTS_AS_LIST = re.compile(r"(?:\s*\n|#.*\n|---.*\n)*+\s*(?:-\s|\[)")


class _Text(NamedTuple):
    """A patch in a file, or in a string."""

    folder: Folder
    field: Field
    is_path: bool

    @property
    def source(self) -> Source:
        if self.is_path:
            return self.folder.files.source(self.folder.file(self.field))
        return Excerpt(self.field.value, self.field.origin.span)

    def load(self, source: Source, dialect: Dialect) -> Loaded:
        if self.is_path:
            return load_file(self.folder.files, source.name, dialect)
        return load_embedded(self.field, dialect)


def patch(state: State, folder: Folder, entry: Field) -> None:
    inline, selector = entry["patch"], entry["target"]
    text = _text(folder, entry, Field((inline.value or "").rstrip(), entry, "patch"))
    source = text.source
    if _STARTS_AS_LIST.match(source.text):
        operations = _operations(state, text, source, source.text if text.is_path else source.text.lstrip())
        if operations.value and not selector:
            raise BuildError(INVALID, "a JSON patch needs a target", entry)
        if operations.value:
            _apply_json(state, operations, selector, remembers=True)
        return
    patches = _merge_patches(state, text, source)
    if not selector:
        for one in patches:
            _apply_merge(state, one, [_addressed(state, one)], entry["options"])
    elif len(patches) > 1:
        raise BuildError(INVALID, f"an entry with a target takes one merge patch, not {len(patches)}", selector)
    elif patches:
        _apply_merge(state, _with_string_metadata(state, patches[0]), _selected(state, selector), entry["options"])


def patch_strategic_merge(state: State, folder: Folder, entries: list[Field]) -> None:
    texts = [_Text(folder, entry, not is_inline(entry.value or "")) for entry in entries]
    patches = [one for text in texts for one in _merge_patches(state, text, text.source)]
    if not patches:
        raise BuildError(INVALID, "these patches are all empty", entries[0])
    for one in patches:
        _apply_merge(state, _with_string_metadata(state, one), [_addressed(state, one)], Field(None))


def patch_json6902(state: State, folder: Folder, entry: Field, inline: Field) -> None:
    if not entry["target"]["name"].value:
        raise BuildError(INVALID, "this form of patch needs a target with a name", entry["target"])
    text = _text(folder, entry, inline)
    source = text.source
    if not (operations := _operations(state, text, source, source.text)).value:
        raise BuildError(INVALID, "this patch is empty", text.field)
    _apply_json(state, operations, entry["target"], remembers=False)


def _text(folder: Folder, entry: Field, inline: Field) -> _Text:
    if bool(entry["path"].value) == bool(inline.value):
        raise BuildError(INVALID, f"this entry needs either path or {inline.key}, and not both", entry)
    return _Text(folder, inline, False) if inline.value else _Text(folder, entry["path"], True)


def _operations(state: State, text: _Text, source: Source, content: str) -> Field:
    operations = first_document(text.load(source, Dialect.KUBECTL), source, state)
    if content.startswith("[") and not source.bom:
        try:
            json.loads(content)
        except ValueError:
            reason = "a patch that starts with [ must be strict JSON; write a list with - instead"
            raise BuildError(BAD_PATCH, reason, operations if operations else text.field) from None
    if operations and not (operations.is_list and all(operation.is_map for operation in operations)):
        raise BuildError(BAD_PATCH, "a JSON patch must be a list of operations", operations)
    return operations


def _merge_patches(state: State, text: _Text, source: Source) -> list[Object]:
    loaded = text.load(source, Dialect.KUSTOMIZE)
    if loaded.duplicates:
        state.notes += map(KeyTwice, loaded.duplicates)
        raise UnsupportedError("a merge patch has a key twice", loaded.duplicates[0].second.key_span)
    return objects_in(loaded, source, state)


def _selected(state: State, selector: Field) -> list[int]:
    found = [index for index, one in enumerate(state.objects) if selects(selector, one)]
    if not found:
        state.missed("patch", selector)
    return found


def _apply_json(state: State, operations: Field, selector: Field, remembers: bool) -> None:
    for index in _selected(state, selector):
        target = state.objects[index]
        state.objects[index] = apply_operations(state, target.remembered() if remembers else target, operations)


def _addressed(state: State, patch: Object) -> int:
    """The object that a patch without a target names."""
    found = [index for index, one in enumerate(state.objects) if patch.id == one.id or patch.id in one.previous]
    if len(found) == 1:
        return found[0]
    document = patch.document
    name = document["metadata"]["name"]
    if found:
        raise BuildError(BAD_PATCH, f"the patch for {patch.id} fits {len(found)} resources; give it a target", name)
    ids = [old for one in state.objects for old in one.ids]
    place, right = name, nearest(patch.id.name, (old.name for old in ids if old.gvk == patch.id.gvk))
    for old in reversed(ids):
        if (old.gvk, old.name) == (patch.id.gvk, patch.id.name):
            place, right = document["metadata"]["namespace"], old.scope
        elif (old.gvk.kind, old.name) == (patch.id.gvk.kind, patch.id.name):
            place, right = document["apiVersion"], old.gvk.api_version
    repair = Repair(f"set {place.key} to {right}", place, right) if right and right != place.value else None
    hint = f"at this step the resource's {place.key} is {right}" if repair else "no such resource"
    raise BuildError(BAD_PATCH, f"no resource matches the patch for {patch.id}", place, hint, repair)


def _with_string_metadata(state: State, patch: Object) -> Object:
    """In these forms of patch, a null among the labels or annotations removes nothing: it becomes a string."""
    metadata = patch.document["metadata"]
    for section in ("labels", "annotations"):
        state.notes += (
            KeptNull(field) for _, field in metadata[section].entries() if not field and field.origin.written
        )
    return patch._replace(body=with_strings(with_strings(patch.body, "labels"), "annotations"))


def _apply_merge(state: State, patch: Object, indexes: list[int], options: Field) -> None:
    if not indexes:
        return
    state.schemas = state.schemas.consulted()
    layer = state.next_layer()
    new = Entry(layered(patch.body, layer), on_layer(patch.origin, layer))
    merged = {index: _merged(state, state.objects[index], new, options) for index in indexes}
    results = (merged.get(index, one) for index, one in enumerate(state.objects))
    state.objects = [one for one in results if one is not None]


def _merged(state: State, target: Object, patch: Entry, options: Field) -> Object | None:
    may_rename, may_retype = options["allowNameChange"].value, options["allowKindChange"].value
    if may_rename or may_retype:
        target = target.remembered()
    if patch.value.get(DIRECTIVE) == "replace":
        # kustomize works out the replacement, and then keeps the resource.
        return target
    merger = Merger(state.schemas, target.rewritten)
    if (merged := merger.merged(Entry(target.body, target.origin), patch, None, ())) is None:
        state.notes.append(Deleted(target, patch.value.origins[DIRECTIVE].span))
        return None
    body = _restored(merged.value, target.body, ["apiVersion"] if may_retype else ["apiVersion", "kind"])
    if not isinstance(body.get("metadata"), Map):
        body = body.updated("metadata", new_map(), patch.origin)
    kept = ["namespace"] if may_rename else ["namespace", "name"]
    metadata = _restored(body["metadata"], target.metadata, kept)
    body = with_child(body, "metadata", metadata if target.namespace else drop(metadata, "namespace"))
    if _wipes_annotations(patch.value.get("metadata")):
        target = target._replace(previous=(), prefixes=(), suffixes=(), needs_hash=False, is_generated=False)
    return target.with_body(body)._replace(replaced_lists=(*target.replaced_lists, *merger.replaced_lists))


def _restored(holder: Map, original: Map, keys: list[str]) -> Map:
    for key in keys:
        entry = entry_at(original, key)
        holder = drop(holder, key) if entry is None else holder.updated(key, *entry)
    return holder


def _wipes_annotations(metadata: object) -> bool:
    """kustomize keeps what it knows of an object's past in them."""
    if not isinstance(metadata, Map):
        return False
    annotations = metadata.get("annotations", {})
    maps = [one for one in (metadata, annotations) if isinstance(one, dict)]
    return annotations is None or any(one.get(DIRECTIVE) in ("replace", "delete") for one in maps)
