"""Typed, signed, directed interactions from biomedical literature."""
