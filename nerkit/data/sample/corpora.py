"""The sample's sentences in each corpus's own layout. A function gives the lines of each of its files."""

from nerkit.data.sample.abstracts import Sentence, abstracts
from nerkit.data.sample.lexicons import Files, part_of_speech

_JNLPBA_TYPES = {"gene": "protein", "family": "protein", "line": "cell_line", "cell": "cell_type"}


def _sentences(parts: tuple[str, ...]) -> dict[str, Sentence]:
    return {
        f"{key}{number}": sentence
        for key, abstract in abstracts(*parts).items()
        for number, sentence in enumerate(abstract)
    }


def biocreative1(*parts: str) -> Files:
    corpus, alternatives = [], []
    for key, sentence in _sentences(parts).items():
        words = [token[0] for token in sentence.tokens]
        tags = [*map(part_of_speech, words)]
        for name in sentence.names:
            whole, alone = sentence.covered(sentence.outermost(name)), sentence.covered(name)
            tag = "NEWGENE1" if tags[whole[0] - 1] == "NEWGENE" else "NEWGENE"
            tags[whole[0] : whole[-1] + 1] = [tag] * len(whole)
            if alone != whole:
                alternatives.append(f"@@{key}|{alone[0]} {alone[-1]}|{' '.join(words[n] for n in alone)}")
        corpus.append(" ".join([f"@@{key}", *map("{}/{}".format, words, tags)]))
    return [corpus, alternatives]


def biocreative2(*parts: str) -> Files:
    texts: list[str] = []
    mentions: list[str] = []
    alternatives: list[str] = []
    for key, sentence in _sentences(parts).items():
        texts.append(f"BC2GM{key} {sentence.text}")
        for name in sentence.names:
            for (start, end, _), lines in (
                {name: alternatives} | {sentence.outermost(name): mentions}
            ).items():
                first, stop = (len(sentence.text[:place].replace(" ", "")) for place in (start, end))
                lines.append(f"BC2GM{key}|{first} {stop - 1}|{sentence.text[start:end]}")
    return [texts, mentions, alternatives]


def jnlpba(*parts: str) -> Files:
    lines = []
    for key, abstract in abstracts(*parts).items():
        lines += [f"###MEDLINE:{key}", ""]
        for sentence in abstract:
            labels = {
                number: f"{'I' if place else 'B'}-{_JNLPBA_TYPES.get(mark.kind, mark.kind)}"
                for mark in map(sentence.outermost, sentence.marks)
                for place, number in enumerate(sentence.covered(mark))
            }
            lines += [
                f"{token[0]}\t{labels.get(number, 'O')}" for number, token in enumerate(sentence.tokens)
            ]
            lines.append("")
    return [lines]


def pubtator(*parts: str) -> Files:
    lines = []
    for key, abstract in abstracts(*parts).items():
        lines += [f"{key}|t|{abstract[0].text}", f"{key}|a|{' '.join(each.text for each in abstract[1:])}"]
        offset = 0
        for sentence in abstract:
            for start, end, kind in sentence.names:
                label = "Gene" if kind == "gene" else "FamilyName"
                lines.append(f"{key}\t{offset + start}\t{offset + end}\t{sentence.text[start:end]}\t{label}")
            offset += len(sentence.text) + 1
        lines.append("")
    return [lines]


def genia_pos(*parts: str) -> Files:
    lines = []
    for key, abstract in abstracts(*parts).items():
        tagged = [
            " ".join(f"{word[0]}/{part_of_speech(word[0])}" for word in each.tokens) for each in abstract
        ]
        lines += [f"UI/LS -/: {key}/CD", f"TI/LS -/: {tagged[0]}", f"AB/LS -/: {tagged[1]}", *tagged[2:]]
    return [lines]


def pubmed_text(*parts: str) -> Files:
    rows = [
        f"{key}\t2020\t{title.text}\t{' '.join(each.text for each in rest)}"
        for key, (title, *rest) in abstracts(*parts).items()
    ]
    return [["pmid\tyear\ttitle\tabstract", *rows]]
