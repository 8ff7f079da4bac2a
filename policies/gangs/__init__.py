"""Gangs that cannot form, or that start in part."""
