"""Renders a chart with `helm template`, offline."""

from .chart import render_chart, value_files

__all__ = ["render_chart", "value_files"]
