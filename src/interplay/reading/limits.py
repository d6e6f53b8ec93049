"""Sizes past which input is refused. Each lies well above real use; docs/inputs.md lists them."""

#: One record as written, markup included, or one line of a line-based format.
RECORD_CHARACTERS = 20_000_000
XML_TAGS_IN_RECORD = 2_000_000
#: The text of one Document.
DOCUMENT_CHARACTERS = 10_000_000
#: Compressed files and archives inside each other.
CONTAINER_DEPTH = 6
FOLDER_DEPTH = 200
#: A file may unpack to this many bytes, plus so many times its own size.
UNPACKED_BYTES = 128 * 2**20
UNPACKED_RATIO = 250
#: A workbook's strings and a PDF are held in memory.
IN_MEMORY_BYTES = 512 * 2**20
PDF_PAGES = 2_000
SHEET_ROWS = 2**20
#: LaTeX is decoded slowly, and is allowed in titles and abstracts only.
BIBTEX_FIELD_CHARACTERS = 100_000
