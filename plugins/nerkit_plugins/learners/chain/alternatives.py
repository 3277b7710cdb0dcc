"""Training towards any labelling that a corpus accepts, not only its first choice."""

from collections.abc import Iterator
from itertools import islice, pairwise, product

import numpy as np

import nerkit
from nerkit import Array, Mention
from nerkit_plugins.learners.chain.sentences import Sentences

_MOST_CHOICES = 64


class Alternatives:
    """The stretches that can be labelled in several ways. Each has `O` or a sentence's edge on both sides."""

    def __init__(self, gold: nerkit.Gold, batch: nerkit.Batch) -> None:
        stretches, spelled, length = [], [], 0
        for start, end, mentions, others in _clusters(gold, batch):
            options = [
                [each, *(o for o in others if o.start < each.end and each.start < o.end)] for each in mentions
            ]
            choices = {tuple(sorted(set(choice))) for choice in islice(product(*options), _MOST_CHOICES)}
            valid = sorted(each for each in choices if all(a.end <= b.start for a, b in pairwise(each)))
            if len(valid) > 1:
                stretches.append((start, end - start, len(valid), length))
                for choice in valid:
                    spelled += [
                        (m.start - start + length, m.end - start + length, m.type, 1.0) for m in choice
                    ]
                    length += end - start
        self._stretches = np.array(stretches, np.int64).reshape(-1, 4)
        self._ids = gold.labels.encode(nerkit.Mentions.of(spelled, gold.labels.types), length)
        self._bounds = np.searchsorted(self._stretches[:, 0], batch.sentence_bounds)
        self._choices_before = nerkit.bounds_of(self._stretches[:, 2])[self._bounds]

    def choose(
        self, sentences: Sentences, scores: Array, transitions: Array, ids: Array, random: np.random.Generator
    ) -> None:
        """Relabel each stretch in a way drawn by its likelihood: on average, the gradient of their sum."""
        counts = self._choices_before[sentences.numbers + 1] - self._choices_before[sentences.numbers]
        noise = random.gumbel(size=counts.sum())  # The best after adding this is such a draw.
        _choose(*sentences, self._bounds, self._stretches, self._ids, scores, transitions, noise, ids)


def _clusters(
    gold: nerkit.Gold, batch: nerkit.Batch
) -> Iterator[tuple[int, int, list[Mention], list[Mention]]]:
    """Gold mentions and alternatives that touch, within a sentence."""
    others = gold.alternatives
    others = others.select(others.ends - others.starts <= batch.after[others.starts] + 1)
    spans = sorted([(each, 0) for each in gold.mentions] + [(each, 1) for each in others])
    start = end = -1
    members: tuple[list[Mention], list[Mention]] = ([], [])
    for span, side in spans:
        if span.start > end or (span.start == end and batch.before[end] == 0):
            if all(members):
                yield start, end, *members
            start, members = span.start, ([], [])
        end = max(end, span.end)
        members[side].append(span)
    if all(members):
        yield start, end, *members


@nerkit.kernel
def _choose(
    numbers: Array,
    tokens: Array,
    bounds: Array,
    stretch_bounds: Array,
    stretches: Array,
    spelled: Array,
    scores: Array,
    transitions: Array,
    noise: Array,
    ids: Array,
) -> None:
    drawn = 0
    for index in range(len(numbers)):
        for stretch in range(stretch_bounds[numbers[index]], stretch_bounds[numbers[index] + 1]):
            first = bounds[index] + stretches[stretch, 0] - tokens[bounds[index]]
            length, best, winner = stretches[stretch, 1], -np.inf, 0
            for choice in range(stretches[stretch, 2]):
                place = stretches[stretch, 3] + choice * length
                total, previous = noise[drawn], 0
                drawn += 1
                for step in range(length):
                    label = spelled[place + step]
                    total += transitions[previous, label] + scores[first + step, label]
                    previous = label
                if total + transitions[previous, 0] > best:
                    best, winner = total + transitions[previous, 0], place
            for step in range(length):
                ids[first + step] = spelled[winner + step]
