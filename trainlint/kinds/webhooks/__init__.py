"""Admission and conversion webhooks, and the servers behind them."""

from .configurations import Call, Hook, MutatingConfiguration, ValidatingConfiguration, WebhookConfiguration

__all__ = ["Call", "Hook", "MutatingConfiguration", "ValidatingConfiguration", "WebhookConfiguration"]
