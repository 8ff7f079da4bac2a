"""Volcano's jobs, gangs and queues."""
