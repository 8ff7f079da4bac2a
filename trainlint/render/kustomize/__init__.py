"""kustomize in process: the same resources as `kustomize build`, with the place where each value was written.

`kustomizer` is the way in. `building` follows one kustomization, through the modules of `steps`, and `finishing` does
what kustomize does once, at the very end.
"""

from .folders import kustomization_file
from .kustomizer import Kustomizer
from .references import References

__all__ = ["Kustomizer", "References", "kustomization_file"]
