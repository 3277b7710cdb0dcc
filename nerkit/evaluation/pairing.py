"""Which predicted document answers which gold one."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from nerkit.document import Document
from nerkit.errors import InputError
from nerkit.progress import log

Pair = tuple[Document, Document]

_STRAY_SHARE = 0.01
_PARTIAL = "--partial (`partial=True` in Python)"


def pair(gold: Iterable[Document], predicted: Iterable[Document], partial: bool = False) -> list[Pair]:
    """Each gold document with its prediction: by id, and where an id repeats, in order."""
    wanted, given = list(gold), list(predicted)
    if not wanted:
        raise InputError("The gold data has no documents, so there is nothing to score.")
    waiting: defaultdict[str, deque[Document]] = defaultdict(deque)
    for document in given:
        waiting[document.id].append(document)
    answers = [waiting[document.id].popleft() if waiting[document.id] else None for document in wanted]
    unanswered = [document for document, answer in zip(wanted, answers, strict=True) if answer is None]
    if unanswered and [document.text for document in wanted] == [document.text for document in given]:
        # Some formats hold no ids, and their readers make them up.
        log.info("The ids differ but the texts are the same, so documents are paired in order.")
        return list(zip(wanted, given, strict=True))
    if given and len(unanswered) == len(wanted):
        if wanted[0].text == given[0].text:
            raise _first_difference(wanted, given)
        raise InputError(
            f"The predictions share no document with the gold data: their ids start with {given[0].id!r}, "
            f"and the gold ids with {wanted[0].id!r}. Tag the gold file itself."
        )
    _allow_or_refuse(unanswered, "gold", "no prediction", "count their mentions as missed", partial)
    spare = [document for queue in waiting.values() for document in queue]
    _allow_or_refuse(spare, "predicted", "no gold document", "leave them out", partial)
    pairs = [(each, answer or each.unlabelled()) for each, answer in zip(wanted, answers, strict=True)]
    for each, answer in pairs:
        if each.text != answer.text:
            raise _different_texts(each, answer)
    return pairs


def check_placed(documents: Sequence[Document], side: str, partial: bool = False) -> None:
    """Refuse mentions that fit no place in their text, but for the odd one that most corpora have."""
    problems = [problem for document in documents for problem in document.problems]
    if not problems:
        return
    total = len(problems) + sum(len(document.entities) for document in documents)
    fault = f"{len(problems):,} of the {total:,} {side} mentions fit no place in their text"
    if not partial and (side != "gold" or len(problems) > _STRAY_SHARE * total):
        remedy = f"Mend their offsets, or give `eval` {_PARTIAL} to leave them out"
        raise InputError(f"{fault}, so the scores would be wrong. {remedy}. First: {problems[0]}")
    log.warning("%s, and are not scored. First: %s", fault, problems[0])


def _allow_or_refuse(odd: list[Document], side: str, lack: str, effect: str, allowed: bool) -> None:
    if not odd:
        return
    which = f"{len(odd):,} of the {side} documents, first {odd[0].id!r}"
    if not allowed:
        raise InputError(f"There is {lack} for {which}. Give the same documents, or {_PARTIAL} to {effect}.")
    log.warning("There is %s for %s: the scores %s.", lack, which, effect)


def _first_difference(wanted: list[Document], given: list[Document]) -> InputError:
    """Where two files that can be paired only in order stop matching."""
    for each, answer in zip(wanted, given, strict=False):
        if each.text != answer.text:
            return _different_texts(each, answer)
    return InputError(
        f"There are {len(wanted):,} gold documents and {len(given):,} predicted ones, and they share no id, "
        "so they cannot be paired. Tag the whole gold file."
    )


def _different_texts(gold: Document, predicted: Document) -> InputError:
    at = next(index for index, (a, b) in enumerate(zip_longest(gold.text, predicted.text)) if a != b)
    around = slice(max(0, at - 15), at + 25)
    return InputError(
        f"The texts of document {gold.id!r} differ at character {at}: the gold has {gold.text[around]!r} and "
        f"the prediction {predicted.text[around]!r}. Offsets into them cannot be compared. Tag the gold file."
    )
