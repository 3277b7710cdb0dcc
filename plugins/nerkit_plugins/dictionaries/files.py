"""Dictionary files: their text, and the named columns of those that are tables."""

import csv
import gzip
import io
import re
import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

import nerkit
from nerkit_plugins.dictionaries.bulk import BulkDictionary, NameColumn, lines_of

Headings = Mapping[str, Sequence[str]]
"""For each column that a reader wants, the headings that it goes by, in lower case and without spaces."""

_HEAD_LINES = 30
_QUOTED = re.compile(r'^"(.*)"$', re.MULTILINE)


class Header(NamedTuple):
    """Where a table starts and how it is laid out."""

    lines: int
    """How many lines precede the first row."""
    delimiter: str
    width: int
    places: Mapping[str, int]


class DictionaryFile:
    """A UTF-8 text file, gzipped or not."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            with path.open("rb") as file:
                stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
                self.text = io.TextIOWrapper(stream, "utf-8-sig").read()
        except UnicodeDecodeError:
            raise self.error("it is not UTF-8 text. Save it as UTF-8.") from None
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise self.error("the gzip file is cut short or damaged. Fetch it again.") from None
        except OSError as error:
            raise self.error(f"{error.strerror}. Name a readable file.") from None

    def error(self, problem: str, line: int | None = None) -> nerkit.InputError:
        return nerkit.InputError(f"{self.path}{f':{line}' if line else ''}: {problem}")

    def line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    @property
    def head(self) -> str:
        """The start of the file, by which its format is recognised."""
        return self.text[: 1 << 16]

    def header(self, headings: Headings, needed: int = 2) -> Header | None:
        """The first line that has the first of these columns, and at least `needed` of them in all."""
        for number, line in enumerate(self.head.split("\n")[:_HEAD_LINES], 1):
            delimiter = max("\t,;", key=line.count)
            cells = [re.sub(r'[\s_#"]', "", cell).casefold() for cell in line.split(delimiter)]
            places = {
                column: cells.index(found[0])
                for column, names in headings.items()
                if (found := [name for name in names if name in cells])
            }
            if next(iter(headings)) in places and len(places) >= needed:
                return Header(number, delimiter, len(cells), places)
        return None

    def table(self, header: Header) -> dict[str, str]:
        """The text of each column that the header places, a line for each row."""
        pick = itemgetter(*header.places.values(), 0)  # With one place it would not give a tuple.
        cells: list[str] = []
        for row in self._rows(header):
            cells += pick(row)
        step = len(header.places) + 1
        columns = {}
        for place, name in enumerate(header.places):
            text = lines_of(list(map(str.strip, cells[place::step])))
            if header.delimiter == "\t" and '"' in text:
                text = _QUOTED.sub(lambda found: found[1].replace('""', '"'), text)
            columns[name] = text
        return columns

    def _rows(self, header: Header) -> Iterator[list[str]]:
        # Databases do not quote their TSV, so a quotation mark there must not swallow the next lines.
        quoting: Any = csv.QUOTE_NONE if header.delimiter == "\t" else csv.QUOTE_MINIMAL
        lines = islice(self.text.split("\n"), header.lines, None)
        reader = csv.reader(
            lines, delimiter=header.delimiter, quoting=quoting, skipinitialspace=True, strict=True
        )
        width = header.width
        try:
            for row in reader:
                if len(row) != width:
                    if "".join(row[width:]).strip():
                        raise csv.Error(f"{len(row)} cells where {width} are expected")
                    row += [""] * (width - len(row))  # Editors trim the tabs before empty last cells.
                yield row
        except csv.Error as error:
            problem = f"{error}. Put tabs between the cells, or quote a cell that holds the separator."
            raise self.error(problem, header.lines + reader.line_num) from None


class FileDictionary(BulkDictionary, ABC):
    """A dictionary in one file. Subclasses say how to recognise and parse it."""

    expected: str
    """What the file should look like, to end the sentence "expected ..."."""

    def __init__(self, source: nerkit.Source) -> None:
        self.source = source

    @classmethod
    @abstractmethod
    def parse(cls, file: DictionaryFile) -> list[NameColumn] | None:
        """The file's names, or None if it is not in this format."""

    def columns(self) -> list[NameColumn]:
        return self._read(self.source)

    def _read(self, source: nerkit.Source) -> list[NameColumn]:
        path = source.path()
        with nerkit.stage(f"Reading {path.name}"):
            file = DictionaryFile(path)
            columns = self.parse(file)
        if columns is None:
            raise file.error(f"expected {self.expected}. The dictionary `file` reads any known format.")
        if not any(re.search(r"\w", column.text) for column in columns):
            raise file.error("it holds no names. Check that it is the right file, and whole.")
        return columns
