"""Papers as PDF: from placed characters to lines, to paragraphs in reading order, to sections."""

from interplay.reading.pdf.paper import read

__all__ = ["read"]
