import re

import pytest

from nerkit import Document, Entity


@pytest.fixture(scope="session")
def marked():
    """Makes a document from text in which `[name]` or `[name:Label]` is a mention."""

    def make(source, id="d", **more):
        text, entities = "", []
        for plain, name, label in re.findall(r"([^\[]+)|\[([^\]:]+):?([^\]]*)\]", source):
            if name:
                entities.append(Entity(len(text), len(text) + len(name), name, label or "Gene"))
            text += plain or name
        return Document(id, text, entities, **more)

    return make
