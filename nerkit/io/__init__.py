"""Reading and writing documents, and what a format plugin is built from.

    for document in nerkit.read("corpus.xml.gz"): ...
    nerkit.write(documents, "corpus.jsonl")

Both come in two halves, so that the costly half can run in workers: `chunks` only cuts its input into raw
records, which `Chunk.documents` parses, and `render` makes the bytes that `save` only stores.
"""

from nerkit.highlight import as_html, is_formula, label_number, printable, stretches
from nerkit.io.contract import EVERYTHING, Format
from nerkit.io.finding import companions, format_of, inputs, reader_for, writer_for, writer_name
from nerkit.io.limits import MAX_NESTING, MAX_RECORD_BYTES
from nerkit.io.notes import Notes
from nerkit.io.origin import Origin, Record
from nerkit.io.placing import Claim, Unit, place
from nerkit.io.reading import Chunk, chunks, read
from nerkit.io.source import Input, opened
from nerkit.io.writing import Rendered, check_output, render, save, write

__all__ = [
    "EVERYTHING",
    "MAX_NESTING",
    "MAX_RECORD_BYTES",
    "Chunk",
    "Claim",
    "Format",
    "Input",
    "Notes",
    "Origin",
    "Record",
    "Rendered",
    "Unit",
    "as_html",
    "check_output",
    "chunks",
    "companions",
    "format_of",
    "inputs",
    "is_formula",
    "label_number",
    "opened",
    "place",
    "printable",
    "read",
    "reader_for",
    "render",
    "save",
    "stretches",
    "write",
    "writer_for",
    "writer_name",
]
