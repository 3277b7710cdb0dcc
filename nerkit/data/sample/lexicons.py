"""The sample's names and words in each source's own layout. A function gives its files' lines."""

import json

from nerkit.data.sample.abstracts import FOLDER

Files = list[list[str]]

_WORDS = json.loads((FOLDER / "words.json").read_bytes())
_TAG_OF_WORD = {word: tag for tag, words in _WORDS["parts_of_speech"].items() for word in words.split(", ")}
_TAG_OF_ENDING = {"s": "NNS", "ed": "VBN", "ing": "VBG", "ly": "RB", "ic": "JJ", "al": "JJ"}
_SOME = {"all": slice(None), "first": slice(None, 88), "rest": slice(88, None)}


def part_of_speech(word: str) -> str:
    """A rough tag, from a short word list and the word's ending."""
    if not word[0].isalnum():
        return {"?": ".", "%": "NN"}.get(word, word if word in ".,()" else "SYM")
    if word[0].isdigit():
        return "CD"
    by_ending = next((tag for ending, tag in _TAG_OF_ENDING.items() if word.endswith(ending)), "NN")
    return str(_TAG_OF_WORD.get(word.lower(), by_ending))


def _genes(some: str) -> list[tuple[int, str, str, str]]:
    rows = [line.split("\t") for line in (FOLDER / "genes.tsv").read_text("utf-8").splitlines()]
    genes = [(990_000_000 + n, symbol, name, "".join(alias)) for n, (symbol, name, *alias) in enumerate(rows)]
    return genes[_SOME[some]]


def uniprot(some: str) -> Files:
    rows = [
        f"Z{key % 1000:05}\t{name}\t{symbol} {alias}".strip() for key, symbol, name, alias in _genes(some)
    ]
    return [["Entry\tProtein names\tGene Names", *rows]]


def hgnc(some: str) -> Files:
    header = "hgnc_id symbol name locus_group status alias_symbol alias_name prev_symbol prev_name entrez_id"
    rows = [
        f"HGNC:{key}\t{symbol}\t{name}\tprotein-coding gene\tApproved\t{alias}\t\t\t\t{key}"
        for key, symbol, name, alias in _genes(some)
    ]
    return [[header.replace(" ", "\t"), *rows]]


def gene_info(some: str, taxon: str) -> Files:
    header = (
        "#tax_id GeneID Symbol LocusTag Synonyms dbXrefs chromosome map_location description type_of_gene "
        "Symbol_from_nomenclature_authority Full_name_from_nomenclature_authority Nomenclature_status "
        "Other_designations Modification_date Feature_type"
    )
    rows = [
        f"{taxon}\t{key}\t{symbol}\t-\t{alias or '-'}\t-\t-\t-\t{name}\t"
        f"protein-coding\t{symbol}\t{name}\tO\t-\t-\t-"
        for key, symbol, name, alias in _genes(some)
    ]
    return [[header.replace(" ", "\t"), *rows]]


def word_list(kind: str) -> Files:
    return [[f"{name}\t{990_000_000 + number}" for number, name in enumerate(_WORDS[kind].split(", "))]]


def brill_lexicon() -> Files:
    words = [*_TAG_OF_WORD, *map(str.capitalize, _TAG_OF_WORD), *".,()?%"]
    return [[f"{word} {part_of_speech(word)}" for word in words]]


def brill_lexical_rules() -> Files:
    return [[f"{ending} hassuf {len(ending)} {tag} x" for ending, tag in _TAG_OF_ENDING.items()]]


def brill_contextual_rules() -> Files:
    return [["VBN VBD PREVTAG NNS", "NN VB PREVTAG MD"]]
