"""Reading and writing the sheets that people open in a spreadsheet."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from linreg_helpers.errors import LinregError
from linreg_helpers.files import replacing, write_atomically

MAX_BYTES = 50_000_000
HEADER_WITHIN = 50  # rows
SEPARATORS = ",;\t|"
# What the LMSs and Excel write, likeliest first. Left to guess, the library misreads UTF-8 maths.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@]")
_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d\d?)?")
_GROUPED_NUMBER = re.compile(r"(\d{1,3}([,. '])\d{3}(?:\2\d{3})*)(?!\2)[.,](\d+)")
_ACCENTED = "[¡-ª¬-º¼-ÿƒ‚ˆ˜‰†‡]"  # and the signs that the bytes of other scripts turn into
# No Western word has three accented letters in a row, only accented letters, or a sign inside it.
_NOT_WESTERN = re.compile(
    rf"{_ACCENTED}{{3}}|(?<![A-Za-z]){_ACCENTED}{{2}}(?![A-Za-z])|[A-Za-z][£¥¦¹³¾¿][a-z]{{2}}"
)

FindHeader = Callable[[Sequence[list[str]]], int | None]


@dataclass(slots=True)
class Row:
    number: int  # as a spreadsheet counts
    cells: list[str]  # without the spaces around them
    source: str  # as in the file, line ending included

    def __getitem__(self, column: int | None) -> str:
        """The cell, or nothing where the sheet lacks the column or the row stops short."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Table:
    """A sheet that can be saved again with single cells changed and every other byte kept."""

    def __init__(self, path: Path, find_header: FindHeader, expected: str) -> None:
        """`find_header` picks the header from the first rows that are not blank, if it is there.

        `expected` completes the message "PATH is not ..." for when it is not.
        """
        self.path = path
        text, self._bom, self._encoding = _read_text(path)
        lines = io.StringIO(text, newline="").readlines()
        csv.field_size_limit(MAX_BYTES)
        # Counting separators misleads where names and numbers hold commas. The header does not.
        for separator in SEPARATORS:
            first: list[list[str]] = []
            with suppress(csv.Error):
                filled = (row for row in _rows(lines, separator, strict=False) if any(row.cells))
                first = [row.cells for row in islice(filled, HEADER_WITHIN)]
            if (position := find_header(first)) is not None:
                break
        else:
            raise LinregError(f"{path} is not {expected}.")
        self._separator = separator
        self._field = re.compile(rf' *"(?:[^"]|"")*"|[^{separator}\r\n]*')
        self._all: list[Row] = []
        try:
            for row in _rows(lines, separator, strict=True):
                self._all.append(row)
        except csv.Error:
            raise LinregError(
                f"{path}, row {len(self._all) + 1}: a quotation mark is not closed where its cell "
                "ends. The file may have been cut short."
            ) from None
        self.header, *self.rows = [row for row in self._all if any(row.cells)][position:]

    def column(self, *names: str) -> int | None:
        """The column with the first of these names that the header has."""
        headings = [heading(cell) for cell in self.header.cells]
        return next((headings.index(n) for n in map(heading, names) if n in headings), None)

    def set(self, row: Row, column: int, value: str) -> None:
        short_by = max(0, column + 1 - len(row.cells))
        body = row.source.rstrip("\r\n")
        source = body + self._separator * short_by + row.source[len(body) :]
        start = end = -1
        for _ in range(column + 1):
            field = self._field.match(source, end + 1)
            assert field  # it can match nothing
            start, end = field.span()
        quoted = source.startswith('"', start) or re.search(f'["\r\n{self._separator}]', value)
        written = '"' + value.replace('"', '""') + '"' if quoted else value
        row.source = source[:start] + written + source[end:]
        row.cells += [""] * short_by
        row.cells[column] = value

    def overflows(self, row: Row) -> bool:
        """Whether a separator typed inside a cell has pushed the row past the header's end."""
        return any(row.cells[len(self.header.cells) :])

    def is_garbled(self, cell: str) -> bool:
        """Whether a sheet that is not Unicode was saved in another code page than the Western."""
        return self._encoding == "cp1252" and bool(_NOT_WESTERN.search(cell))

    def save(self, path: Path) -> None:
        text = "".join(row.source for row in self._all)
        try:
            write_atomically(path, self._bom + text.encode(self._encoding))
        except OSError as error:
            raise LinregError(f"Cannot write {path}: {error.strerror}.") from None


def read_table(path: Path, columns: Sequence[str]) -> Table:
    """Read a sheet whose header holds each of `columns` once, in any order and among others."""

    def find_header(rows: Sequence[list[str]]) -> int | None:
        return first_row(rows, lambda row: set(map(heading, columns)) <= set(map(heading, row)))

    table = Table(path, find_header, f"a sheet with the columns {', '.join(columns)}")
    headings = [heading(cell) for cell in table.header.cells]
    for name in columns:
        if headings.count(heading(name)) > 1:
            raise LinregError(f"{path} has more than one column named {name}. Rename the others.")
    return table


def first_row(rows: Sequence[list[str]], test: Callable[[list[str]], bool]) -> int | None:
    return next((index for index, row in enumerate(rows) if test(row)), None)


def heading(text: str) -> str:
    """A column's name without its letter case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


def parse_number(text: str) -> float | None:
    """A number with a decimal point or comma. Thousands are known only beside decimals."""
    text = unicodedata.normalize("NFKC", text)
    if _NUMBER.fullmatch(text):
        return float(text.replace(",", "."))
    if grouped := _GROUPED_NUMBER.fullmatch(text):
        return float(f"{grouped[1].replace(grouped[2], '')}.{grouped[3]}")
    return None


def format_number(value: float) -> str:
    return f"{value:.6f}".rstrip("0").rstrip(".")


def as_text(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run."""
    return "'" + text if _FORMULA.match(text) else text


def from_text(cell: str) -> str:
    """Undo `as_text`, whether or not the spreadsheet has."""
    return cell[1:].strip() if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


@contextmanager
def csv_writer(
    path: Path, header: Sequence[str], *, bom: bool = False
) -> Iterator[Callable[..., None]]:
    """Yields a function that adds a row of cells. Excel needs `bom` to see that it is UTF-8."""
    encoding = "utf-8-sig" if bom else "utf-8"
    with (
        replacing(path) as draft,
        draft.open("w", encoding=encoding, errors="replace", newline="") as file,
    ):
        writer = csv.writer(file)
        writer.writerow(map(_cell, header))
        yield lambda *cells: writer.writerow(map(_cell, cells))


def write_csv(
    path: Path, header: Sequence[str], rows: Iterable[Sequence[object]], *, bom: bool = False
) -> None:
    with csv_writer(path, header, bom=bom) as add_row:
        for row in rows:
            add_row(*row)


def _cell(value: object) -> object:
    if isinstance(value, str):
        return as_text(value)
    return format_number(value) if isinstance(value, float) else value


def _rows(lines: list[str], separator: str, *, strict: bool) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    start = 0
    for number, cells in enumerate(reader, 1):
        yield Row(number, [cell.strip() for cell in cells], "".join(lines[start : reader.line_num]))
        start = reader.line_num


def _read_text(path: Path) -> tuple[str, bytes, str]:
    """The text, and the byte order mark and encoding that give the same bytes back."""
    from charset_normalizer import from_bytes  # a command that only writes need not load it

    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise LinregError(f"Cannot read {path}: {error.strerror}.") from None
    if data.startswith(WORKBOOK_SIGNATURES):
        raise LinregError(
            f"{path} is a workbook (.xlsx, .xls, .ods) or a zip, not a text sheet. Save it as CSV."
        )
    if len(data) > MAX_BYTES:
        raise LinregError(f"{path} is over the limit of {MAX_BYTES // 10**6} MB for a sheet.")
    if not data.strip():
        raise LinregError(f"{path} is empty.")
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=10, preemptive_behaviour=False)
    match = min(matches, key=lambda match: ENCODINGS.index(match.encoding), default=None)
    if match is None:
        raise LinregError(f"{path} is not text in a known encoding. Save it as CSV UTF-8.")
    if match.encoding == "utf_16":
        bom = data[:2]
        return str(match), bom, "utf_16_be" if bom == codecs.BOM_UTF16_BE else "utf_16_le"
    return str(match), codecs.BOM_UTF8 if match.bom else b"", match.encoding
