"""Checks a format: whatever it writes it reads back, and whatever it reads has true offsets."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from nerkit.data import catalogue
from nerkit.document import Document
from nerkit.files import FilePath
from nerkit.io import Format, Notes, read, render, save
from nerkit.registry import registry
from nerkit.testing.failures import ODD_TEXTS, require, require_same


def check_format(name: str, plugins: Sequence[Path], examples: Iterable[FilePath]) -> None:
    format = registry(plugins).get("format", name).factory()
    require(isinstance(format, Format) and (format.reads or format.writes), "A Format must read or write")
    examples = list(examples)
    require(examples or format.writes, "A format that only reads needs `examples` to be checked on")
    for example in examples:
        require(_read(example, format), f"It reads no document from {example}")
    with TemporaryDirectory() as folder:
        if format.reads and not format.writes_folder:
            (empty := Path(folder, "empty")).touch()
            require(not any(each.text for each in _read(empty, format)), "An empty file must give no text")
        if format.writes:
            _check_writing(format, Path(folder))


def _read(path: FilePath, format: Format, onto: list[Document] | None = None) -> list[Document]:
    documents = list(read(path, format, notes=Notes(), onto=onto))
    require_same(
        documents, list(read(path, format, notes=Notes(), onto=onto)), "Reading twice must give the same"
    )
    for document in documents:
        for each in document.entities:
            found = document.text[each.start : each.end]
            require(found == each.text, f"A mention's text must be that at its offsets: {each} is {found!r}")
    return documents


def _check_writing(format: Format, folder: Path) -> None:
    documents = list(read(catalogue.fetch("nlm_gene/test", sample=True)))
    everything = documents + [Document(f"odd{number}", text) for number, text in enumerate(ODD_TEXTS)]
    expected = render(everything, format).parts
    require_same(expected, render(everything, format).parts, "Writing twice must give the same")
    alone = [part for document in everything for part in render([document], format).parts]
    require_same(expected, alone, "A document's output must not depend on its batch")
    save([render([], format)], folder / "nothing", format)
    save([render(documents, format)], folder / "written", format)
    if format.reads:
        written, back = (
            Counter("".join(each.text.split()) for document in side for each in document.entities)
            for side in (documents, _read(folder / "written", format, documents))
        )
        # A format of whole words may widen a mention, but then has to say so.
        admitted = render(documents, format).notes.counts
        lost = (written - back).total()
        require(
            lost <= sum(n for what, n in admitted.items() if "lose their" not in what),
            f"Reading back must give the mentions written: {written - back} are lost",
        )
