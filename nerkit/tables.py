"""Results as rows, for a data frame."""

from collections.abc import Iterable
from typing import Any

from nerkit.document import Document


def records(documents: Document | Iterable[Document]) -> list[dict[str, Any]]:
    """A dict for each entity, so that `pandas.DataFrame(nerkit.records(model.tag_many(texts)))` works."""
    return [
        {
            "document": document.id,
            "start": entity.start,
            "end": entity.end,
            "text": entity.text,
            "label": entity.label,
            "score": entity.score,
            "ids": entity.ids,
        }
        for document in ([documents] if isinstance(documents, Document) else documents)
        for entity in document.entities
    ]
