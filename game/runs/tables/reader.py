"""Reading a table from CSV, TSV, a workbook or the clipboard, as people save them."""

import csv
import io
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from python_calamine import CalamineError, CalamineWorkbook

from game.runs import files
from game.runs.decoding import decoded
from game.runs.tables import cells, outline
from game.runs.tables.outline import LINES_SAMPLED, Row
from game.runs.tables.writer import SPLIT_COLUMN
from learners.tabular.table import Table
from learners.wording import N_, InputError

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
MAX_BYTES, MAX_UNPACKED_BYTES, MAX_CELLS, MAX_COLUMNS = 100 * 2**20, 600 * 2**20, 10_000_000, 1000
DELIMITERS = "\t;,| "
MAX_LINES_IN_ROW = 20


def read_file(path: Path) -> Table:
    data = files.content_of(path, MAX_BYTES)
    if path.suffix.lower() in WORKBOOKS:
        return _table(_workbook_rows(data, path), ".")
    if (text := decoded(data)) is None:
        raise InputError(N_("{path} is not a table: it has bytes that are not text"), path=path)
    return read_text(text)


def read_text(text: str) -> Table:
    text = text.lstrip("\ufeff")
    delimiter = max(DELIMITERS, key=lambda one: _regularity(text, one))
    _check_size(text.count(delimiter) * (delimiter != " ") + text.count("\n"))
    try:
        rows = list(_split(text, delimiter))
    except csv.Error as error:
        raise InputError(
            N_("the table is damaged, perhaps by a quotation mark that is never closed: {cause}"), cause=error
        ) from None
    return _table(rows, "." if delimiter == "," else None, plain_dots=delimiter != ";")


def _split(text: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text + "\n", newline=None), delimiter=delimiter, skipinitialspace=True)
    line = 1
    for row in reader:
        if reader.line_num > line and (reader.line_num - line > MAX_LINES_IN_ROW or row[-1].endswith("\n")):
            raise csv.Error(f"line {line}")
        yield line, [cell for cell in row if cell] if delimiter == " " else row
        line = reader.line_num + 1


def _regularity(text: str, delimiter: str) -> tuple[int, int]:
    """How well a delimiter cuts the first lines into rows of one width, with whole numbers left in the cells."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        widths.update(len(row) for _, row in islice(_split(text[:200_000], delimiter), LINES_SAMPLED) if len(row) > 1)
    lines = sum(widths.values())
    # Decimal commas and spaces inside cells are regular too, so the likelier delimiters get the benefit of the doubt.
    weight = {",": 3, "|": 3, " ": 1}.get(delimiter, 4)
    return (weight * (lines + max(widths.values())) if lines else 0), -DELIMITERS.index(delimiter)


def _workbook_rows(data: bytes, path: Path) -> list[Row]:
    """The largest sheet."""
    try:
        if zipfile.is_zipfile(io.BytesIO(data)):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                    _check_size(MAX_CELLS + 1)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = (workbook.get_sheet_by_name(name, load_merged_cells=False) for name in workbook.sheet_names)
        sheet = max(sheets, key=lambda one: one.height * one.width)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(N_("{path} is a damaged workbook: {cause}"), path=path, cause=error) from None
    _check_size(sheet.height * sheet.width)
    return list(enumerate(sheet.to_python(), 1 + (sheet.start or (0, 0))[0]))


def _check_size(count: int) -> None:
    if count > MAX_CELLS:
        raise InputError(N_("the table is over the limit of {limit} cells"), limit=f"{MAX_CELLS:,}")


def _is_like_others(body: list[Row]) -> bool:
    """Such a word as "average" may be a class."""
    return sum(outline.is_named_summary(row) for _, row in body[-LINES_SAMPLED:]) > 2


def _table(rows: list[Row], usual_mark: str | None, plain_dots: bool = True) -> Table:
    """`usual_mark` is the decimal mark where the cells do not show one. With `plain_dots`, 1.234 is a decimal."""
    header, body = outline.header_and_body(rows)
    summaries = 0
    while len(body) > 1 and outline.is_named_summary(body[-1][1]) and not _is_like_others(body):
        body, summaries = body[:-1], summaries + 1
    if not body:
        raise InputError(N_("the table has a header and no rows"))
    if len(header) > MAX_COLUMNS:
        raise InputError(N_("the table is over the limit of {limit} columns"), limit=MAX_COLUMNS)
    _check_size(len(header) * len(body))
    for line, row in body:
        if len(row) != len(header):
            if outline.filled(row[len(header) :]):
                template = N_("line {line} has {count} cells, but the header has {width}")
                raise InputError(template, line=line, count=len(row), width=len(header))
            row[:] = (row + [""] * len(header))[: len(header)]

    sample = list(chain.from_iterable(row for _, row in body[:40]))
    mark = cells.decimal_mark(sample) or usual_mark
    if mark is None and plain_dots and not any("," in str(cell) for cell in sample):
        mark = "."
    table = _columns(header, body, mark)
    if outline.ends_with_sums(table.values[:, [not column.levels for column in table.columns]]):
        table, summaries = _columns(header, body[:-1], mark), summaries + 1
    if len(table.columns) > 2 and table.columns[-1].name == SPLIT_COLUMN and np.isin(table.values[:, -1], (0, 1)).all():
        table = replace(table, columns=table.columns[:-1], values=table.values[:, :-1], test=table.values[:, -1] == 1)
    return replace(table, left_out=summaries)


def _columns(header: list[str], body: list[Row], mark: str | None) -> Table:
    lines, columns, values, taken = [line for line, _ in body], [], [], Counter[str]()
    for index, column_cells in enumerate(zip(*(row for _, row in body), strict=True)):
        if header[index] or any(map(str.strip, map(str, column_cells))):
            name = header[index] or f"column {index + 1}"
            taken[name] += 1
            unique = name if taken[name] == 1 else f"{name} ({taken[name]})"
            column, numbers = cells.read_column(unique, column_cells, lines, mark)
            row_numbers = index == 0 and not header[0] and outline.filled(header) > 1 and (np.diff(numbers) == 1).all()
            if not row_numbers:
                columns.append(column)
                values.append(numbers)
    if len(columns) < 2:
        raise InputError(N_("there is no table here: it needs at least two columns"))
    return Table.of(tuple(columns), np.column_stack(values))
