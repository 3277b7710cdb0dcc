"""Parts of speech."""

import nerkit


class PartOfSpeech(nerkit.ContextFeature):
    """The part of speech that a tagger gives the token. Tags in the corpus itself are never used."""

    def __init__(self, tagger: nerkit.Tagger = nerkit.default("brill")) -> None:
        self.tagger = tagger

    def transform(self, batch: nerkit.Batch, columns: nerkit.Columns) -> nerkit.Categorical:
        return self.tagger.tag(batch)
