"""Features."""

import nerkit


@nerkit.hookimpl
def nerkit_features() -> nerkit.Factories:
    return {
        "word": f"{__name__}.spelling:word",
        "prefix": f"{__name__}.spelling:Prefix",
        "suffix": f"{__name__}.spelling:Suffix",
        "orthography": f"{__name__}.orthography:orthography",
        "pos": f"{__name__}.pos:PartOfSpeech",
        "preceding_class": f"{__name__}.history:preceding_class",
        "columns": f"{__name__}.columns:ExtraColumns",
        "dictionary": f"{__name__}.dictionary:DictionaryFlags",
        "dictionary_spans": f"{__name__}.dictionary_spans:DictionarySpans",
        "in_dictionary": f"{__name__}.in_dictionary:InDictionary",
        "shape": f"{__name__}.shape:Shape",
        "ngrams": f"{__name__}.ngrams:Ngrams",
        "stem": f"{__name__}.stem:Stem",
        "spacing": f"{__name__}.spacing:Spacing",
        "clusters": f"{__name__}.distributional:Clusters",
        "vectors": f"{__name__}.distributional:Vectors",
        "word_statistics": f"{__name__}.distributional:WordStatistics",
        "abbreviation": f"{__name__}.abbreviation:Abbreviation",
        "document_context": f"{__name__}.document_context:DocumentContext",
        "stop_word": f"{__name__}.word_classes:stop_word",
        "number": f"{__name__}.word_classes:number",
        "punctuation": f"{__name__}.word_classes:punctuation",
        "model_labels": f"{__name__}.model_labels:ModelLabels",
        "collocates": f"{__name__}.collocates:Collocates",
        "patterns": f"{__name__}.patterns:Patterns",
    }
