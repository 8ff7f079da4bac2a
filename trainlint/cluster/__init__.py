"""Looks at a live cluster through the user's kubectl. It only reads."""
