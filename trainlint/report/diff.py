"""Changes to files, as a patch."""

from difflib import unified_diff

from click import style

from .terminal import printable

_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


def render_diff(name: str, old: str | None, new: str | None) -> str:
    """None stands for a file that does not exist."""
    names = ("/dev/null" if old is None else f"a/{name}", "/dev/null" if new is None else f"b/{name}")
    lines = []
    for line in unified_diff(_lines(old), _lines(new), printable(names[0]), printable(names[1])):
        body = line.removesuffix("\n").removesuffix("\r")
        shown = "\t".join(map(printable, body.split("\t")))
        ending = line[len(body) :] or "\n\\ No newline at end of file\n"
        lines.append((style(shown, fg=_COLOURS[line[0]]) if line[0] in _COLOURS else shown) + ending)
    return "".join(lines)


def _lines(text: str | None) -> list[str]:
    *whole, last = (text or "").split("\n")
    return [f"{line}\n" for line in whole] + ([last] if last else [])
