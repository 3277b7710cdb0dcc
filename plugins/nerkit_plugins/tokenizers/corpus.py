"""The tokenizer that keeps a corpus's own tokens."""

import numpy as np

import nerkit
from nerkit_plugins.tokenizers.characters import PLAIN, classify, split
from nerkit_plugins.tokenizers.sentences import openings

_JOINERS = [ord(character) for character in "-‐‑+_"]


class Corpus(nerkit.Tokenizer):
    """The corpus's own tokens. Raw text is split as such corpora are, with `IL-2` as one token."""

    def tokenize(self, texts: nerkit.Texts) -> nerkit.Tokens:
        pieces = texts.pieces
        classes = classify(pieces)
        joined = classes.copy()
        joined[np.isin(pieces.codes, _JOINERS)] = PLAIN
        own = pieces[texts.given]
        joined[nerkit.ranges(own.starts, own.ends)] = PLAIN
        tokens = split(pieces, joined)
        return nerkit.Tokens(tokens.starts, tokens.ends, openings(tokens, classes))
