"""Finds what a project deploys, and renders it to resources that know where each value was written."""
