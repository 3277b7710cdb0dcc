"""From unlabelled documents to a word space."""

from collections.abc import Iterable, Iterator

import numpy as np

from nerkit.batch import Batch
from nerkit.document import Document
from nerkit.errors import InputError
from nerkit.kernels import Array
from nerkit.keys import KeySet
from nerkit.progress import stage
from nerkit.tokenizing import batch_of
from nerkit.wordspace.skipgram import SkipGram
from nerkit.wordspace.space import CLUSTER_COUNTS, WordSpace
from nerkit.wordspace.spool import Spool
from nerkit.wordspace.statistics import count_words, describe_words
from nerkit.wordspace.vectors import DIMENSIONS, Table, find_words, nearest, short_keys, subwords, unit

EPOCHS = 15
MAX_WORDS = 200_000

_FEWEST_WORDS = 100
_BATCH_CHARACTERS = 500_000
_PIECES = 35_000
_PIECE_PENALTY = 9.0
_PIECE_STEPS = 40
# A word seen this often takes half of its vector from its contexts, and the rest from its spelling.
_HALF_TRUSTED = 4
_SPELLING_WEIGHT = 1.5


def learn_words(documents: Iterable[Document], epochs: int = EPOCHS, max_words: int = MAX_WORDS) -> WordSpace:
    """Learn from the documents' text, read once. Memory depends on `max_words`, not on how much there is."""
    from tempfile import TemporaryFile

    if epochs < 1 or max_words < _FEWEST_WORDS:
        raise InputError(f"Learning words needs at least 1 epoch and room for {_FEWEST_WORDS} words.")
    with TemporaryFile() as file:
        spool = Spool(file)
        with stage("Reading text") as reading:
            for batch in _batches(documents):
                spool.add(batch)
                reading.advance(len(batch.documents))
        words = spool.commonest(max_words)
        if len(words) < _FEWEST_WORDS:
            raise InputError(
                f"Too little text to learn from: {len(words)} words occur twice or more, and at least "
                f"{_FEWEST_WORDS} must. Give more text; thousands of abstracts are a good start."
            )
        ordered, firsts = np.unique(short_keys(words), return_index=True)
        keys, words = KeySet(ordered), [words[index] for index in firsts.tolist()]
        with stage("Counting words"):
            counts = count_words(spool.stretches(), keys)
            statistics = describe_words(spool.stretches(), keys, counts)
        vectors = _from_contexts(spool, keys, counts, epochs)

    with stage("Clustering words"):
        trust = (counts / (counts + _HALF_TRUSTED)).astype(np.float32)[:, None]
        pieces, spelled = _from_spelling(words, vectors, trust)
        table = Table.of(keys, unit(trust * vectors + (1 - trust) * _SPELLING_WEIGHT * spelled))
        sums = table.sums(np.arange(len(keys), dtype=np.int32), np.arange(len(keys) + 1))
        centres = {count: _centres(unit(sums), np.log(2 + counts), count) for count in CLUSTER_COUNTS}
        clusters = np.stack([nearest(sums, each) for each in centres.values()], axis=1)
    return WordSpace(table, pieces, centres, clusters, statistics)


def _batches(documents: Iterable[Document]) -> Iterator[Batch]:
    waiting, size = [], 0
    for document in documents:
        waiting.append(document)
        size += len(document.text) + 1
        if size >= _BATCH_CHARACTERS:
            yield batch_of(waiting)
            waiting, size = [], 0
    if waiting:
        yield batch_of(waiting)


def _from_contexts(spool: Spool, keys: KeySet, counts: Array, epochs: int) -> Array:
    random = np.random.default_rng(0)
    model, done, total = SkipGram(counts, random), 0, epochs * spool.tokens
    with stage("Learning vectors", total) as learning:
        for _ in range(epochs):
            for stretch in spool.stretches(random):
                model.learn(find_words(keys, stretch.words)[stretch.word_ids], done / total)
                done += len(stretch.word_ids)
                learning.advance(len(stretch.word_ids))
    return unit(model.vectors)


def _from_spelling(words: list[str], vectors: Array, trust: Array) -> tuple[Table, Array]:
    """Vectors of the commonest pieces that add up to the words' own by ridge regression, and those sums."""
    from scipy.sparse import csr_array, diags_array
    from scipy.sparse.linalg import lsqr

    keys, bounds = subwords(words)
    distinct, which, counts = np.unique(keys, return_inverse=True, return_counts=True)
    chosen = np.sort(np.argsort(-counts, kind="stable")[:_PIECES])
    spelling = csr_array((np.ones(len(which)), which, bounds), (len(words), len(distinct)))[:, chosen]
    weights = np.sqrt(trust[:, 0])
    weighted = diags_array(weights) @ spelling
    pieces = np.stack(
        [lsqr(weighted, weights * each, _PIECE_PENALTY**0.5, iter_lim=_PIECE_STEPS)[0] for each in vectors.T],
        1,
    )
    return Table.of(KeySet(distinct[chosen]), pieces), spelling @ pieces


def _centres(vectors: Array, weights: Array, count: int) -> Array:
    from sklearn.cluster import KMeans

    means = KMeans(min(count, len(vectors) // 4), init="random", n_init=1, max_iter=25, random_state=0)
    directions = unit(means.fit(vectors, sample_weight=weights).cluster_centers_)
    centres = np.zeros((count, DIMENSIONS), np.int8)
    centres[: len(directions)] = np.rint(directions * (127 / np.abs(directions).max()))
    return centres
