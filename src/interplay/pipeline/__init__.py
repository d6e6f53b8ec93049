"""Joins reading, tagging, linking, extraction and storing."""

from interplay.pipeline.running import extract_documents
from interplay.pipeline.stages import Result

__all__ = ["Result", "extract_documents"]
