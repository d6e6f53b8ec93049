"""Mentions to identifiers."""
