"""Ontologies in the OBO flat file format."""

import re

from nerkit_plugins.dictionaries.bulk import NameColumn
from nerkit_plugins.dictionaries.files import DictionaryFile, FileDictionary

_STANZA = re.compile(r"^[ \t]*\[(\w+)\][ \t]*$", re.MULTILINE)
_TAG = re.compile(r"^[ \t]*(id|name|is_obsolete|(?:\w+_)?synonym):[ \t]*(.*)", re.MULTILINE)
_QUOTED = re.compile(r'"((?:[^"\\]++|\\.)*+)"')
_UNCOMMENTED = re.compile(r"(?:[^\s\\]++|\\.|\s++(?!!|\{[^{}]*=[^{}]*\}\s*(?:!|$)))*+")


def _unescaped(value: str) -> str:
    return " ".join(re.sub(r"\\(.)", lambda found: " " if found[1] in "ntW" else found[1], value).split())


class Obo(FileDictionary):
    """The names and synonyms of an OBO ontology's terms, less the obsolete ones. Ids are the terms' own."""

    expected = "an OBO file, with `[Term]` stanzas"

    @classmethod
    def parse(cls, file: DictionaryFile) -> list[NameColumn] | None:
        if not re.search(r"^[ \t]*(?:format-version:|\[Term\])", file.head, re.MULTILINE):
            return None
        stanzas = list(_STANZA.finditer(file.text))
        ends = [stanza.start() for stanza in stanzas[1:]] + [len(file.text)]
        ids, records = [], []
        for stanza, end in zip(stanzas, ends, strict=False):
            if stanza[1] != "Term":
                continue
            tags, synonyms = {}, []
            for tag in _TAG.finditer(file.text, stanza.end(), end):
                is_synonym = tag[1].endswith("synonym")
                if not (value := (_QUOTED if is_synonym else _UNCOMMENTED).match(tag[2])):
                    problem = 'a synonym must stand in quotes, as in `synonym: "liver" EXACT []`.'
                    raise file.error(problem, file.line_at(tag.start()))
                if is_synonym:
                    synonyms.append(_unescaped(value[1]))
                else:
                    tags[tag[1]] = _unescaped(value[0])
            if not tags.get("id"):
                raise file.error("this term has no `id:` line. Add one.", file.line_at(stanza.start()))
            if tags.get("is_obsolete") != "true":
                ids.append(tags["id"])
                records.append("\t".join([tags.get("name", ""), *synonyms]) + "\n")
        return [NameColumn("".join(records), ids)]
