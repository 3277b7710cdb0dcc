"""PubMed's two exports: XML, and MEDLINE text."""

import re
from collections.abc import Iterator

from msgspec import structs

from nerkit import Document, InputError
from nerkit.io import Format, Input, Origin, Record
from nerkit_plugins.formats.common import document_of
from nerkit_plugins.formats.xml_stream import elements, hidden_at, parsed, root_of, text_of

_RECORDS = ("PubmedArticle", "PubmedBookArticle", "DeleteCitation", "DeleteDocument", "MedlineCitation")
_UNUSED = [(b"<" + name, b"</%b>" % name) for name in (b"PubmedData", b"AuthorList", b"MeshHeadingList")]
_YEAR = re.compile(r"\d{4}")
_FIELD = re.compile(r"([A-Z][A-Z0-9]{1,3}) *- ?(.*)")
_OPENING = r"PMID *- "
_OTHER_ABSTRACTS = "Second or translated abstracts left out"


def _citation(identifier: str, parts: list[tuple[str, str, str]], date: str, journal: str) -> Document:
    document = document_of(identifier, parts)
    facts = {"year": found[0] if (found := _YEAR.search(date)) else "", "journal": journal}
    document.metadata = {name: value for name, value in facts.items() if value}
    return document


def _without_lists(record: Record) -> Record:
    """The record without its authors, subjects and references, which are most of its bytes."""
    data = record.data
    # A comment could hide a tag. A second citation means damage, which the parser must see.
    if hidden_at(data, 0, len(data)) >= 0 or data.find(b"<PubmedArticle", 1) >= 0:
        return record
    for opening, closing in _UNUSED:
        start = data.find(opening)
        end = data.find(closing, start) if start >= 0 else -1
        if end >= 0 and data[data.find(b">", start) - 1] != ord("/"):  # An empty element has no end.
            data = data[:start] + data[end + len(closing) :]
    return structs.replace(record, data=data)


class PubmedXml(Format):
    """PubMed XML: baseline and update files, E-utilities' answers, books. Deleted citations are reported."""

    rank = 30

    def recognises(self, source: Input) -> bool:
        return root_of(source).removesuffix("Set") in _RECORDS

    def records(self, source: Input) -> Iterator[Record]:
        return elements(source, *_RECORDS)

    def parse(self, record: Record, origin: Origin) -> Iterator[Document]:
        try:
            element = parsed(_without_lists(record), origin)
        except InputError:
            element = parsed(record, origin)  # For the error's true line.
        if element.tag.startswith("Delete"):
            for pmid in element.iter("PMID"):
                origin.notes.add("Citations that PubMed has deleted", text_of(pmid))
            return
        citation = next(element.iter("MedlineCitation", "BookDocument"), element)
        article = next(citation.iterchildren("Article"), citation)
        if not (identifier := text_of(next(citation.iterchildren("PMID"), None))):
            raise origin.error(record.line, "This citation has no PMID. Fetch the file again.")
        titles = map(text_of, article.iterchildren("ArticleTitle", "VernacularTitle"))
        title = next(filter(None, titles), "") or text_of(article.find("Book/BookTitle"))
        others = list(citation.iterchildren("OtherAbstract"))
        english = [each for each in others if each.get("Language", "eng") == "eng"]
        abstracts = list(article.iterchildren("Abstract"))
        origin.note(record.line, _OTHER_ABSTRACTS, len(others) - (not abstracts and bool(english)))
        parts = [(title, "title", "")] + [
            (text_of(section), "abstract", section.get("Label") or "")
            for abstract in abstracts or english[:1]
            for section in abstract.iterchildren("AbstractText")
        ]
        source = next(article.iterchildren("Journal", "Book"), article)
        date, journal = (next(source.iter(*tags), None) for tags in (["PubDate"], ["Title", "BookTitle"]))
        yield _citation(identifier, parts, text_of(date), text_of(journal))


class Medline(Format):
    """MEDLINE text, which PubMed saves as the format "PubMed" and sends to citation managers as nbib."""

    rank = 25

    def recognises(self, source: Input) -> bool:
        lines = source.head_lines
        return (
            any(re.match(_OPENING, line) for line in lines[:6])
            and sum(map(bool, map(_FIELD.match, lines))) > 1
        )

    def records(self, source: Input) -> Iterator[Record]:
        for record in source.split(_OPENING.encode()):
            if re.match(_OPENING.encode(), record.data) or re.search(rb"(?m)^(?:TI|AB) *- ", record.data):
                yield record
            elif self.recognises(source):
                source.origin.note(1, "Lines above the first record, left out", len(record.data.splitlines()))
            else:
                raise source.origin.error(
                    1, "There is no line `PMID- `, so this is not MEDLINE. Check --from."
                )

    def parse(self, record: Record, origin: Origin) -> Iterator[Document]:
        fields: dict[str, list[str]] = {}
        current: list[str] = []
        for number, line in enumerate(origin.decode(record).split("\n"), record.line):
            # A tag fills four places, which tells it from the wrapped line `IL-2 levels`.
            if (field := _FIELD.match(line)) and (line[4:5] == "-" or line.startswith(f"{field[1]} - ")):
                if field[1] in ("TI", "AB") and field[1] in fields:
                    raise origin.error(number, f"A record has one {field[1]}. Add the missing `PMID- ` line.")
                current = fields.setdefault(field[1], [])
                line = field[2]
            current.append(line.strip())

        def value(*tags: str) -> str:
            return next((" ".join(filter(None, fields[tag])) for tag in tags if tag in fields), "")

        if not value("PMID"):
            raise origin.error(
                record.line, "A record must start with `PMID- ` and its number. Add that line."
            )
        origin.note(record.line, _OTHER_ABSTRACTS, "OAB" in fields and "AB" in fields)
        parts = [(value("TI", "TT", "BTI"), "title", ""), (value("AB", "OAB"), "abstract", "")]
        yield _citation(value("PMID"), parts, value("DP"), value("JT", "BTI"))
