"""Joins reading, tagging, linking, extraction and storing."""
