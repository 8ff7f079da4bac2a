"""Compares loaded documents with their places."""


def with_places(loaded):
    return [(_placed(document.value), document.origin) for document in loaded.documents], loaded.duplicates


def _placed(value):
    if isinstance(value, dict):
        return [(key, _placed(item), value.origins[key]) for key, item in value.items()], list(value.origins)
    if isinstance(value, list):
        return [(_placed(item), origin) for item, origin in zip(value, value.origins, strict=True)]
    return type(value), value
