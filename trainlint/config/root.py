"""Where a project starts."""

import os

CONFIG_NAME = "trainlint.yaml"


def find_root(start: str = ".") -> str:
    """The nearest folder with a config, else the top of the git work tree, else `start`."""
    folders = [os.path.abspath(start)]
    while (parent := os.path.dirname(folders[-1])) != folders[-1]:
        folders.append(parent)
    marked = (folder for mark in (CONFIG_NAME, ".git") for folder in folders if os.path.exists(f"{folder}/{mark}"))
    return next(marked, folders[0])
