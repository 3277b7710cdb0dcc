"""UniProtKB as a table, a flat file or FASTA, and the two dictionaries of Mitsumori et al. 2005."""

import re

import nerkit
from nerkit_plugins.dictionaries.bulk import NameColumn
from nerkit_plugins.dictionaries.files import DictionaryFile, FileDictionary

_HEADINGS = {
    "id": ["entry", "accession"],
    "protein": ["proteinnames"],
    "gene": ["genenames", "genenames(primary)"],
    "synonyms": ["genenames(synonym)"],
}

# "Name (Other name) (EC 1.2.3.4) [Cleaved into: Part (Other name); Part]". Names hold brackets of their own.
_PARTS = re.compile(r" \[(?:Cleaved into|Includes|Contains): (.*?)\](?= \[(?:Cleaved|Includes|Contains)|\n)")
_OTHER_NAME = re.compile(r" \(((?:[^()\n]++|\((?:[^()\n]++|\([^()\n]*+\))*+\))++)\)(?= \(|[\t\n])")
_NO_NAME = re.compile(r" \((?:EC \d[\d.n-]*|Fragments?)\)")

_FLAT_LINE = re.compile(r"\n(AC|DE|GN|//)(?: +(.*))?(?=\n|$)")
_EVIDENCE = re.compile(r" ?\{[^{}]*\}")
_FLAT_PROTEIN = re.compile(r"\b(?:Full|Short|Allergen|Biotech|CD_antigen|INN)=(.+?);(?= |$)")
_FLAT_GENE = re.compile(r"\b(?:Name|Synonyms|OrderedLocusNames|ORFNames)=(.+?);(?= |$)")


def _protein_names(text: str) -> str:
    text = _PARTS.sub(lambda parts: "\t" + parts[1].replace("; ", "\t"), _NO_NAME.sub("", text))
    return "\t".join(_OTHER_NAME.split(text)).replace("\t\t", "\t")


def _from_table(file: DictionaryFile) -> list[NameColumn] | None:
    if not (header := file.header(_HEADINGS)):
        return None
    table = file.table(header)
    ids = table.pop("id").split("\n")
    return [
        NameColumn(_protein_names(text), ids, "protein")
        if column == "protein"
        else NameColumn(text.replace("; ", "\t").replace(" ", "\t"), ids, "gene", column == "gene")
        for column, text in table.items()
    ]


def _from_fasta(file: DictionaryFile) -> list[tuple[str, str, str]]:
    records = []
    for line in re.finditer(r"^>(.*)", file.text, re.MULTILINE):
        fields = re.fullmatch(r"(?:sp|tr)\|([^|\s]+)\|\S+\s+(.+)", line[1].strip())
        if not fields:
            problem = "this is no UniProt header such as `>sp|P04637|P53_HUMAN Name OS=... GN=TP53`."
            raise file.error(f"{problem} Remove the record.", file.line_at(line.start()))
        name, *rest = re.split(r" ([A-Z]{2})=", " ".join(fields[2].split()))
        gene = dict(zip(rest[::2], rest[1::2], strict=True)).get("GN", "")
        records.append((fields[1], _NO_NAME.sub("", name), gene))
    return records


def _from_flat_file(file: DictionaryFile) -> list[tuple[str, str, str]]:
    records = []
    lines: dict[str, list[str]] = {"AC": [], "DE": [], "GN": []}
    for code, content in _FLAT_LINE.findall(file.text):
        if code != "//":
            lines[code] += content.split()
            continue
        accessions, proteins, genes = (_EVIDENCE.sub("", " ".join(words)) for words in lines.values())
        protein_names = "\t".join(_FLAT_PROTEIN.findall(proteins))
        gene_names = "\t".join(_FLAT_GENE.findall(genes)).replace(", ", "\t")
        records.append((accessions.partition(";")[0], protein_names, gene_names))
        lines = {code: [] for code in lines}
    if any(lines.values()):
        problem = "the last entry does not end with `//`, so the file is cut short. Fetch it again."
        raise file.error(problem, file.line_at(len(file.text) - 1))
    return records


class UniProt(FileDictionary):
    """Protein and gene names from UniProtKB: a TSV export, a flat file or FASTA. Ids are accessions."""

    expected = "UniProt's flat file, its FASTA, or a table with `Entry` and `Protein names` or `Gene Names`"

    @classmethod
    def parse(cls, file: DictionaryFile) -> list[NameColumn] | None:
        if re.search(r"^ID   \S+ .*\n+AC   ", file.head, re.MULTILINE):
            records = _from_flat_file(file)
        elif re.search(r"^>\S.*\n+[A-Z]{2}|^>(?:sp|tr)\|", file.head, re.MULTILINE):
            records = _from_fasta(file)
        else:
            return _from_table(file)
        ids = [record[0] for record in records]
        return [
            NameColumn("".join([f"{record[place]}\n" for record in records]), ids, kind)
            for place, kind in ((1, "protein"), (2, "gene"))
        ]


class Gpd1(UniProt):
    """The gene and protein names of Swiss-Prot: GPD1 in Mitsumori et al. 2005."""

    def __init__(self, source: nerkit.Source = nerkit.default("uniprot/swissprot")) -> None:
        super().__init__(source)


class Gpd2(UniProt):
    """The gene and protein names of Swiss-Prot and TrEMBL: GPD2 in Mitsumori et al. 2005."""

    def __init__(
        self,
        source: nerkit.Source = nerkit.default("uniprot/swissprot"),
        trembl: nerkit.Source = nerkit.default("uniprot/trembl"),
    ) -> None:
        super().__init__(source)
        self._trembl = trembl

    def columns(self) -> list[NameColumn]:
        return super().columns() + self._read(self._trembl)
