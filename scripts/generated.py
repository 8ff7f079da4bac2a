"""What the scripts that write a part of the project have in common."""

import sys
from collections.abc import Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def renew(contents: Mapping[str, str]) -> None:
    """Writes these files; with `--check` on the command line, exits with 1 if one would change."""
    stale = [name for name, text in contents.items() if not (ROOT / name).exists() or _read(name) != text]
    if stale and "--check" in sys.argv:
        sys.exit(f"Stale: {', '.join(stale)}. Run `make generated`.")
    for name in stale:
        (ROOT / name).parent.mkdir(parents=True, exist_ok=True)
        (ROOT / name).write_text(contents[name], encoding="utf-8")


def _read(name: str) -> str:
    return (ROOT / name).read_text(encoding="utf-8")
