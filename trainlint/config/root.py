"""Where a project starts."""

import os

CONFIG_NAME = "trainlint.yaml"


def find_root(start: str = ".") -> str:
    """The nearest folder with a config, else the top of the git work tree, else `start`."""
    return _nearest(start, CONFIG_NAME) or _nearest(start, ".git") or os.path.abspath(start)


def folder_in_repository(root: str) -> str:
    """From the top of the git work tree down to the root, with a final slash; empty if they are the same."""
    below = os.path.relpath(root, _nearest(root, ".git") or root).replace(os.sep, "/")
    return "" if below == "." else f"{below}/"


def _nearest(start: str, entry: str) -> str | None:
    folder = os.path.abspath(start)
    while not os.path.exists(os.path.join(folder, entry)):
        if folder == os.path.dirname(folder):
            return None
        folder = os.path.dirname(folder)
    return folder
