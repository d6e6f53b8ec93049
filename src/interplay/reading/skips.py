"""How readers tell their caller about what they could not use."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Skipped:
    """Something in the input that gave no Document, and why."""

    source: str
    #: The record's id or place in the source; empty when the whole source is meant.
    record: str
    reason: str
    #: A file in a folder or archive could not be read, or not to its end. The run should count as failed.
    whole_file: bool = False
    #: No record was lost, but the user should know: an annotation was left out, or an export has no abstracts.
    notice: bool = False

    def __str__(self) -> str:
        return ": ".join(part for part in (self.source, self.record, self.reason) if part)


OnSkip = Callable[[Skipped], None]


def warn(skipped: Skipped) -> None:
    warnings.warn(str(skipped), stacklevel=2)


class BadRecordError(Exception):
    """One record cannot be used; the rest of its file can."""
