"""Applies the rules' fixes, in memory."""

from .rounds import Fixed, fix

__all__ = ["Fixed", "fix"]
