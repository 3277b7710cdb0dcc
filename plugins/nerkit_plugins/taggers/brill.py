"""Brill's transformation-based tagger, for newswire and for biomedical text."""

from itertools import groupby, islice

import nerkit
from nerkit_plugins.taggers import shipped
from nerkit_plugins.taggers.tables import Grammar, Tables

_MIN_GAIN = 3


class Brill(nerkit.Tagger):
    """Brill's rule-based tagger: trained on newswire, read from his files, or learned from a corpus.

    `lexicon`, `lexical_rules` and `contextual_rules` name files in Brill's formats. `corpus` names a tagged
    corpus to learn from instead: from its first `documents` only, if given, and keeping rules that mend at
    least `min_gain` more tags than they spoil.
    """

    _shipped = "brill"

    def __init__(
        self,
        lexicon: nerkit.Source | None = None,
        lexical_rules: nerkit.Source | None = None,
        contextual_rules: nerkit.Source | None = None,
        corpus: nerkit.Source | None = None,
        documents: int | None = None,
        min_gain: int = _MIN_GAIN,
    ) -> None:
        if (lexical_rules or contextual_rules) and not lexicon:
            raise ValueError("rule files need the lexicon that they were made for: set lexicon too")
        if corpus and lexicon:
            raise ValueError("set either corpus, to learn a tagger, or lexicon, to read one")
        if not corpus and (documents is not None or min_gain != _MIN_GAIN):
            raise ValueError("documents and min_gain say how to learn from a corpus: set corpus too")
        if min_gain < 2 or (documents is not None and documents < 1):
            raise ValueError("min_gain must be at least 2, and documents at least 1")
        self.lexicon, self.lexical_rules, self.contextual_rules = lexicon, lexical_rules, contextual_rules
        self.corpus, self.documents, self.min_gain = corpus, documents, min_gain

    def prepare(self) -> None:
        if not (source := self.corpus or self.lexicon):
            self.tables = shipped.load(self._shipped)
            return
        try:
            self.tables = self._learn(source) if self.corpus else self._read(source)
        except ValueError as error:
            raise nerkit.InputError(
                f"{source.path()}: {error}. Check that its words and tags are where a tagger expects them."
            ) from None

    def tag(self, batch: nerkit.Batch) -> nerkit.Categorical:
        return self.tables.tag(batch)

    def state(self) -> nerkit.State:
        return self.tables.state()

    def restore(self, saved: nerkit.Saved) -> None:
        self.tables = Tables.restored(saved)

    def _read(self, lexicon: nerkit.Source) -> Tables:
        from nerkit_plugins.taggers import brill_files

        grammar = Grammar(
            ("NN", "NNP"),
            brill_files.read_lexical_rules(self.lexical_rules.path()) if self.lexical_rules else [],
            brill_files.read_contextual_rules(self.contextual_rules.path()) if self.contextual_rules else [],
            _credit(lexicon),
        )
        return Tables.of(brill_files.read_lexicon(lexicon.path()), grammar)

    def _learn(self, corpus: nerkit.Source) -> Tables:
        from nerkit_plugins.taggers.corpus import read_tagged
        from nerkit_plugins.taggers.learning import learn

        with nerkit.stage("Learning a part-of-speech tagger"):
            documents = groupby(read_tagged(corpus.path()), key=lambda sentence: sentence.document)
            sentences = [sentence for _, group in islice(documents, self.documents) for sentence in group]
            return learn(sentences, self.min_gain, _credit(corpus))


class Genia(Brill):
    """Brill's tagger, trained on the 1,790 biomedical abstracts of GENIA's training set."""

    _shipped = "genia"

    def __init__(self) -> None:
        super().__init__()


def _credit(source: nerkit.Source) -> str:
    """The notice of a catalogued source. Brill's licence asks for his on every copy, so models carry it."""
    notices = {"brill/lexicon": "BRILL-LICENSE", "genia_pos/train": "GENIA-CREDIT"}
    if source.file or source.sample or source.name not in notices:
        return ""
    return (shipped.FOLDER / notices[source.name]).read_text(encoding="utf-8")
