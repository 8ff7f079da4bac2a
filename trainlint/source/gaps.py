"""Values that ask a reader to fill them in."""

import re

from .field import Field

_WORDS = r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+"
_REQUEST = (
    r"\b(your|todo|tbd|fixme|changeme|changeit|replaceme|fillme|fillin|placeholder|redacted|x{3,})\b"
    r"|\b(change|replace|fill|edit|set|insert|update) (me|this|with|in)\b|^(enter|insert|put|paste) \w|\w here$"
)
_BARE_NAME = (
    r"[A-Z]{2}_(?:NAME|NAMESPACE|ID|CAPACITY|SIZE|COUNT|PORT)\b|\b(?:YOUR|NUM)_[A-Z]|^(?:PORT|NAMESPACE|REPLICAS)$"
)
_IN_A_NAME = r"\b[A-Z][A-Z0-9]*_[A-Z][A-Z0-9_]*\b|^RELEASE-NAME\b|\{\d?\}|%[sd]"
"""No object can be named like a variable or a format, so there any such word is to be replaced, as helm's own is."""
_VARIABLE = r"\$[({]?\w+|\b[A-Z][A-Z0-9_]*=|(?<=-x )\w+"
"""A variable that is read, set or passed on, whose name nobody is to replace."""
_NEVER_IN_CAPITALS = r"caBundle|.+\.(?:crt|pem)|tls\.key|(?:serviceAccount|claim|secret)Name|annotations|labels"
_IN_BRACKETS = r"""["']?[\w.-]*\[\[ ?\.?[A-Za-z_][\w.]* ?\]\]"""
"""A tag such as `[[size]]`, which YAML reads as a list in a list."""
_COMMENT = re.compile(r"[ \t]+#")
_LONGEST_REQUEST = 200


def is_gap(field: Field) -> bool:
    """Returns whether a value is left blank, or asks to be replaced, as `enterYourSecret==` and `MODEL_NAME` do."""
    if field.parent is None or not field.exists:
        return False
    origin = field.origin
    if field.value is None:
        is_a_form = field.top["metadata"]["name"].exists and not field.top["metadata"]["name"]
        return not origin.written and (is_a_form or not _has_lost_its_block(field))
    if field.value == "":  # it may be meant, unless a comment says what goes there
        return _COMMENT.match(origin.source.text, origin.end) is not None
    if re.match(_IN_BRACKETS, origin.source.text[origin.start : origin.start + _LONGEST_REQUEST]):
        return True
    text = field.string or ""
    is_variable_name = field.key == "name" and field.path[-3:-2] == ("env",)
    if len(text) > _LONGEST_REQUEST or "\n" in text or is_variable_name:
        return False
    if re.fullmatch(_NEVER_IN_CAPITALS, str(field.key)) and re.fullmatch(r"[A-Z_]+", text):
        return True
    if field.top["kind"].value == "Secret" and field.path[0] == "data" and re.fullmatch(r"[A-Z_]+|\$\(.+\)", text):
        return True
    text = re.sub(_VARIABLE, "", text)
    if str(field.key).endswith(("name", "namespace", "Name")) and re.search(_IN_A_NAME, text):
        return True
    return (
        text == "..."
        or has_bare_name(text)
        or re.search(_REQUEST, " ".join(re.findall(_WORDS, text)).lower()) is not None
    )


def has_bare_name(text: str) -> bool:
    """Returns whether a text has a word for `sed` or a reader to replace, such as `MODEL_NAME`."""
    return re.search(_BARE_NAME, text) is not None


def _has_lost_its_block(field: Field) -> bool:
    """A blank where a map or a list belongs is a mistake of indentation."""
    return re.search(r"(?:[sS]pec|template|metadata|[^s]s)$", str(field.key)) is not None
