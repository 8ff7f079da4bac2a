"""Writes files so that a kill leaves the old content or the new, never a part."""

import os
import stat
from contextlib import suppress

TEMPORARY_SUFFIX = ".trainlint-tmp"


def save(path: str, content: bytes) -> None:
    """An existing file keeps its mode."""
    os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
    temporary = path + TEMPORARY_SUFFIX
    # One that a killed run left goes first, so that a link of that name is not followed.
    with suppress(FileNotFoundError):
        os.unlink(temporary)
    try:
        with open(temporary, "xb") as file:
            file.write(content)
        with suppress(FileNotFoundError):
            os.chmod(temporary, stat.S_IMODE(os.stat(path).st_mode))
        os.replace(temporary, path)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(temporary)
