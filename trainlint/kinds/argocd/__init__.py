"""Argo CD's kinds, and what it makes of the resources that it delivers."""

from .application import IN_CLUSTER, Application, ApplicationSet, Deployer
from .matching import glob_matches, normalise_url, without_credentials
from .project import AppProject
from .sync import COMPARE_OPTIONS, KEEP, SYNC_OPTIONS, SYNC_WAVE

__all__ = [
    "COMPARE_OPTIONS",
    "IN_CLUSTER",
    "KEEP",
    "SYNC_OPTIONS",
    "SYNC_WAVE",
    "AppProject",
    "Application",
    "ApplicationSet",
    "Deployer",
    "glob_matches",
    "normalise_url",
    "without_credentials",
]
