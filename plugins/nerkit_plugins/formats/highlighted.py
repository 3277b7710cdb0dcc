"""Text with its mentions marked, for people to read."""

from collections.abc import Iterator, Sequence

from nerkit import Document
from nerkit.io import EVERYTHING, Format, Notes, as_html, label_number, printable, stretches

_COLOURS = (32, 35, 36, 33, 34, 31)


class Html(Format):
    """One page with each mention highlighted. Its score and ids show under the pointer."""

    extensions = (".html", ".htm")
    holds = EVERYTHING  # Nothing reads it back, so a count of losses would be noise.
    header = (
        b'<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>Mentions</title>\n'
        b'<meta name="viewport" content="width=device-width">\n'
        b'<body style="font:16px system-ui,sans-serif;max-width:50em;margin:2em auto;padding:0 1em">\n'
    )
    footer = b"</body></html>\n"

    def render(self, documents: Sequence[Document], notes: Notes) -> Iterator[bytes]:
        return (f"{as_html(document)}\n".encode() for document in documents)


class Terminal(Format):
    """Coloured text, with each mention's label, score and ids after it."""

    holds = EVERYTHING
    separator = b"\n"
    coloured = True

    def render(self, documents: Sequence[Document], notes: Notes) -> Iterator[bytes]:
        for document in documents:
            parts = [f"\x1b[2m{printable(document.id)}\x1b[0m  "]
            for text, within, ending in stretches(document):
                shown = printable(text.replace("\r", ""))
                if within:
                    shown = f"\x1b[1;{_COLOURS[label_number(within) % len(_COLOURS)]}m{shown}\x1b[0m"
                parts.append(shown)
                for entity in ending:
                    facts = [
                        entity.label,
                        *([] if entity.score is None else [f"{entity.score:.2f}"]),
                        *entity.ids,
                    ]
                    parts.append(f"\x1b[2m[{printable(' '.join(facts))}]\x1b[0m")
            yield f"{''.join(parts)}\n".encode()
