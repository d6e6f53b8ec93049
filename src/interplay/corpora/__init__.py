"""Labelled corpora as annotated Documents."""
