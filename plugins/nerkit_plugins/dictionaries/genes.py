"""The gene tables of HGNC and NCBI."""

import re

import nerkit
from nerkit_plugins.dictionaries.bulk import NameColumn
from nerkit_plugins.dictionaries.files import DictionaryFile, FileDictionary, Header

# The complete set's headings, then those of a custom download.
_HGNC = {
    "id": ["hgncid"],
    "symbol": ["symbol", "approvedsymbol"],
    "name": ["name", "approvedname"],
    "alias symbol": ["aliassymbol", "aliassymbols"],
    "previous symbol": ["prevsymbol", "previoussymbols", "previoussymbol"],
    "alias name": ["aliasname", "aliasnames"],
    "previous name": ["prevname", "previousname", "previousnames"],
}
_GENE_INFO = {
    "id": ["geneid"],
    "symbol": ["symbol"],
    "name": ["description"],
    "alias symbol": ["synonyms"],
    "authority's symbol": ["symbolfromnomenclatureauthority"],
    "authority's name": ["fullnamefromnomenclatureauthority"],
    "alias name": ["otherdesignations"],
}
_WITHDRAWN = re.compile(r"^(?:.*~withdrawn|(?:symbol|entry) withdrawn.*)$", re.MULTILINE)
_PLACEHOLDER = re.compile(r"\n(?:-|NEWENTRY|Record to support submission of GeneRIFs.*)(?=\n)")


def _columns(table: dict[str, str], ids: str) -> list[NameColumn]:
    records = ids.split("\n")
    return [
        NameColumn(
            text.replace("|", "\t"),
            records,
            "gene" if column.endswith("symbol") else "protein",
            official=not column.startswith(("alias", "previous")),
        )
        for column, text in table.items()
    ]


class Hgnc(FileDictionary):
    """Human gene symbols and names, approved, alias and previous, from HGNC. Ids are like `HGNC:1100`."""

    expected = "HGNC's table, with the columns `hgnc_id` and `symbol`"

    def __init__(self, source: nerkit.Source = nerkit.default("hgnc")) -> None:
        super().__init__(source)

    @classmethod
    def parse(cls, file: DictionaryFile) -> list[NameColumn] | None:
        if not (header := file.header(_HGNC)):
            return None
        table = file.table(header)
        ids = table.pop("id")
        for column, text in table.items():  # A custom download lists with commas, and keeps withdrawn genes.
            text = text.replace(", " if column.endswith("symbol") else '", "', "|")
            table[column] = _WITHDRAWN.sub("", text) if "withdrawn" in text else text
        return _columns(table, ids)


class GeneInfo(FileDictionary):
    """Gene symbols, synonyms and names from an NCBI `gene_info` file. Ids are NCBI Gene's, like `672`."""

    expected = "NCBI's gene_info table, with the columns `GeneID` and `Symbol`"

    def __init__(self, source: nerkit.Source = nerkit.default("ncbi_gene/human")) -> None:
        super().__init__(source)

    @classmethod
    def parse(cls, file: DictionaryFile) -> list[NameColumn] | None:
        if not (header := file.header(_GENE_INFO)) and re.match(
            r"\d+\t\d+(?:\t[^\t\n]+){13,14}\n", file.head
        ):
            places = dict(zip(_GENE_INFO, (1, 2, 8, 4, 10, 11, 13), strict=True))
            header = Header(0, "\t", 16, places)  # One species' rows, picked out of the whole file.
        if not header:
            return None
        table = {
            column: _PLACEHOLDER.sub("\n", f"\n{text}")[1:] for column, text in file.table(header).items()
        }
        ids = table.pop("id")
        return _columns(table, ids)
