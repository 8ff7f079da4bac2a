"""Admission and conversion webhooks that nothing answers, or that an uninstall leaves behind."""
