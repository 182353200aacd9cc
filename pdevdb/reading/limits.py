"""How large an input may be. Each limit is far above real use, and docs/loading.md states it."""

MAX_FILE_BYTES = 2_000_000_000
MAX_WHOLE_FILE_BYTES = 50_000_000  # Pasted entries, JSON and WordNet, which are read into memory at once.
MAX_WORKBOOK_BYTES = 500_000_000  # Unpacked.
MAX_LINE = 1_000_000
MAX_CELL = 32_767  # Excel's own limit, so that any study fits in a workbook.
MAX_ID = 200
MAX_COLUMNS = 1_000
MAX_PATTERNS = 500  # Per lemma. Pairs, and so rivalry, grow with the square of this.
SMALL_FILE_BYTES = 100_000  # Up to here, a file is read in Python sooner than DuckDB can start on it.
MAX_TITLE_ROWS = 50
MAX_MALFORMED = 50_000  # Rows of one file that cannot be split into cells, before it is given up.
MAX_LISTED = 1_000  # Faults of one kind in one file; any more are counted.
