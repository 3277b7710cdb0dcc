"""Tokenizers."""

import nerkit


@nerkit.hookimpl
def nerkit_tokenizers() -> nerkit.Factories:
    return {
        "biomedical": f"{__name__}.biomedical:Biomedical",
        "corpus": f"{__name__}.corpus:Corpus",
    }
