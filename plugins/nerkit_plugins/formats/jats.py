"""JATS: the full texts of PubMed Central and of publishers."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from nerkit import Document
from nerkit.io import Format, Input, Origin, Record
from nerkit_plugins.formats.common import document_of
from nerkit_plugins.formats.xml_stream import elements, parsed, root_of, text_of, tidy

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

Part = tuple[str, str, str]

_INLINE = frozenset(
    "abbrev alternatives bold email ext-link fixed-case inline-formula inline-graphic "
    "inline-supplementary-material italic monospace named-content overline private-char roman sans-serif sc "
    "strike styled-content sub sup target underline uri xref chem-struct".split()
)
_SECTIONS = {
    "abstract": "abstract",
    "caption": "caption",
    "table": "table",
    "array": "table",
    "ref": "reference",
}
_NO_TEXT = frozenset({"tex-math", "annotation", "annotation-xml", "object-id", "permissions", "label"})
_IN_FRONT = frozenset({"article-title", "subtitle", "abstract", "kwd"})
_CITED = frozenset({"bibr", "fn", "table-fn", "aff"})


def _name(element: "Element") -> str:
    return element.tag.rpartition("}")[2]


def _is_citation(element: "Element") -> bool:
    return _name(element) == "xref" and element.get("ref-type") in _CITED


def _is_raised_citation(element: "Element", before: str) -> bool:
    """Such a mark would fuse with the name before it: ROR2 and 14 must not make ROR214."""
    if _name(element) == "sup":
        return any(map(_is_citation, element))
    return _is_citation(element) and (before[-1:].isalnum() or any(_name(each) == "sup" for each in element))


class Jats(Format):
    """JATS full text: title, abstracts, headings, paragraphs, captions and table cells, but no references."""

    rank = 30
    left_out = _NO_TEXT | {"ref-list"}

    def recognises(self, source: Input) -> bool:
        return root_of(source) in ("article", "pmc-articleset", "OAI-PMH")

    def records(self, source: Input) -> Iterator[Record]:
        return elements(source, "article")

    def parse(self, record: Record, origin: Origin) -> Iterator[Document]:
        article = parsed(record, origin)
        ids = {each.get("pub-id-type"): text_of(each) for each in article.iterfind("*/*/{*}article-id")}
        pmc = ids.get("pmcid") or ids.get("pmc")
        identifier = f"PMC{pmc.removeprefix('PMC')}" if pmc else ids.get("pmid") or ids.get("doi")
        document = document_of(
            identifier or origin.numbered_id(record), self._block(article, "paragraph", "")
        )
        document.metadata = {name: ids[name] for name in ("pmid", "doi") if ids.get(name)}
        yield document

    def _block(self, element: "Element", section: str, heading: str) -> list[Part]:
        """An element's own text, then the blocks within it, so that a figure cuts no sentence in two."""
        name = _name(element)
        if name in ("front", "front-stub"):
            kept = [each for each in element.iter() if _name(each) in _IN_FRONT and _is_own(each)]
            return [part for each in kept for part in self._block(each, "title", "")]
        section = "keyword" if name == "kwd" else _SECTIONS.get(name, section)
        if name in ("sec", "ack", "app"):
            heading = text_of(element.find("{*}title")) or heading
        own, inner = list[str](), list[Part]()
        self._gather(element, own, inner, section, heading)
        is_heading = name == "title" and section in ("paragraph", "abstract")
        return [(tidy("".join(own)), "heading" if is_heading else section, heading), *inner]

    def _gather(
        self, element: "Element", own: list[str], inner: list[Part], section: str, heading: str
    ) -> None:
        own += filter(None, [element.text])
        for child in element:
            name = _name(child)
            if name in self.left_out or _is_raised_citation(child, own[-1] if own else ""):
                own += [" "] * (child.tail or "")[:1].isalnum()
            elif name in _INLINE or "MathML" in child.tag:
                self._gather(child, own, inner, section, heading)
            else:
                inner += self._block(child, section, heading)
                own.append("\n")
            own += filter(None, [child.tail])


def _is_own(element: "Element") -> bool:
    """Whether a title is the article's, not that of a work which its front matter cites."""
    parent = element.getparent()
    return _name(element) in ("abstract", "kwd") or (parent is not None and _name(parent) == "title-group")


class JatsWithReferences(Jats):
    """JATS full text with its list of references. Only `--from jats_references` chooses it."""

    left_out = _NO_TEXT

    def recognises(self, source: Input) -> bool:
        return False
