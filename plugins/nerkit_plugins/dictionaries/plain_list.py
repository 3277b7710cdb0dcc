"""A user's own list of names."""

import re

from nerkit_plugins.dictionaries.bulk import NameColumn
from nerkit_plugins.dictionaries.files import DictionaryFile, FileDictionary, Header

_HEADINGS = {
    "name": ["name", "names", "symbol", "genesymbol", "genename", "gene", "term", "label"],
    "id": ["id", "ids", "identifier", "geneid", "accession"],
    "synonyms": ["synonyms", "synonym", "aliases", "alias"],
}
_COMMENT = re.compile(r"^[ \t]*#.*", re.MULTILINE)
_SURELY_AN_ID = re.compile(r"\d+|[A-Za-z_]+:[\w:.-]+|ENS[A-Z]*\d{11}")


def _layout(file: DictionaryFile) -> Header:
    """The header if there is one, else what the rows themselves show."""
    if header := file.header(_HEADINGS):
        return header
    lines = [line for line in file.head.split("\n") if line.strip(" \t,;")]
    header = file.header(_HEADINGS, needed=1)
    # Further down, or beside a number, a word such as "Gene" is one of the names.
    if header and file.head.split("\n")[header.lines - 1] == lines[0] and not re.search(r"\d", lines[0]):
        return header if header.width > 1 else header._replace(width=2, places={"name": 0, "id": 1})
    # A name may hold commas, so they part the cells only where most lines have one before an id.
    for delimiter in "" if "\t" in file.text else ",;":
        row = re.compile(
            rf'[^{delimiter}]*{delimiter}|.*{delimiter} ?"?[\w:.|-]*\d"?|[\w:]*\d{delimiter}\S.*'
        )
        if 2 * sum(bool(row.fullmatch(line.strip()[-200:])) for line in lines) > len(lines):
            return Header(0, delimiter, 2, {"name": 0, "id": 1})
    return Header(0, "\t", 2, {"name": 0, "id": 1})


def _all_ids(text: str) -> bool:
    cells = text.split()
    return bool(cells) and all(map(_SURELY_AN_ID.fullmatch, cells))


class PlainList(FileDictionary):
    """A name on each line, with its ids after a tab if it has any. Lines that start with `#` are comments.

    Several ids have `|` between them. A table with a header may have its columns `name`, `id` and `synonyms`
    in any order, among others, and may be CSV.
    """

    expected = "a name on each line"

    @classmethod
    def parse(cls, file: DictionaryFile) -> list[NameColumn]:
        if "\0" in file.text:
            raise file.error("it is not UTF-8 text. Save it as UTF-8.")
        if file.head.lstrip().startswith(("<", "{")):
            raise file.error("XML and JSON are no dictionary formats. Export a table with `name` and `id`.")
        if not file.header(_HEADINGS):
            file.text = _COMMENT.sub("", file.text)
        header = _layout(file)
        table = file.table(header)
        names = table["name"]
        ids = table.get("id", "\n" * names.count("\n"))
        if not header.lines and _all_ids(names) and ids.strip() and not _all_ids(ids):
            names, ids = ids, names
        if "synonyms" in table:
            rows = zip(names.split("\n"), table["synonyms"].split("\n")[:-1], strict=False)
            names = "".join(
                ["\t".join([name, *map(str.strip, rest.split("|"))]) + "\n" for name, rest in rows]
            )
        return [NameColumn(re.sub(" {2,}", " ", names), ids.replace(" | ", "|").split("\n"))]
