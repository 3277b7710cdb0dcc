"""The reader for a file in any of the formats."""

from nerkit_plugins.dictionaries.bulk import NameColumn
from nerkit_plugins.dictionaries.files import DictionaryFile, FileDictionary
from nerkit_plugins.dictionaries.genes import GeneInfo, Hgnc
from nerkit_plugins.dictionaries.obo import Obo
from nerkit_plugins.dictionaries.plain_list import PlainList
from nerkit_plugins.dictionaries.uniprot import UniProt


class AnyFile(FileDictionary):
    """A file of UniProt, HGNC, NCBI `gene_info` or OBO, recognised by its content, or else a plain list."""

    expected = "a dictionary"

    @classmethod
    def parse(cls, file: DictionaryFile) -> list[NameColumn]:
        for reader in (Obo, UniProt, Hgnc, GeneInfo):
            if (columns := reader.parse(file)) is not None:
                return columns
        return PlainList.parse(file)
