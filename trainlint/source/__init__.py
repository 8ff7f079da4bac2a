"""Bytes to documents whose values know where they were written, and back."""
