"""The tokenizer for raw biomedical text."""

import nerkit
from nerkit_plugins.tokenizers.characters import classify, split
from nerkit_plugins.tokenizers.sentences import openings


class Biomedical(nerkit.Tokenizer):
    """Runs of letters and digits, and every other character alone: `IL-2/p53` is five tokens.

    Names often end at a hyphen or a slash, so tokens must. A corpus's own tokens are split in the same way,
    which lets a model trained on them read raw text; its mentions still cover whole tokens of the corpus.
    """

    def tokenize(self, texts: nerkit.Texts) -> nerkit.Tokens:
        classes = classify(texts.pieces)
        tokens = split(texts.pieces, classes)
        return nerkit.Tokens(tokens.starts, tokens.ends, openings(tokens, classes))
