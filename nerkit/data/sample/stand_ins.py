"""Which part of the sample stands in for which data set, and the temporary folder that holds the files."""

import gzip
import shutil
import tempfile
from collections.abc import Callable
from functools import cache, partial
from multiprocessing.util import Finalize
from pathlib import Path

from nerkit.data import catalogue
from nerkit.data.sample import corpora, lexicons
from nerkit.files import atomic_write

STAND_INS: dict[str, Callable[[], lexicons.Files]] = {
    "biocreative1/train": partial(corpora.biocreative1, "train"),
    "biocreative1/test": partial(corpora.biocreative1, "dev"),
    "biocreative1/round1": partial(corpora.biocreative1, "test"),
    "bc2gm/train": partial(corpora.biocreative2, "train", "dev"),
    "bc2gm/test": partial(corpora.biocreative2, "test"),
    "jnlpba/train": partial(corpora.jnlpba, "train", "dev"),
    "jnlpba/test": partial(corpora.jnlpba, "test"),
    "nlm_gene/train": partial(corpora.pubtator, "train"),
    "nlm_gene/test": partial(corpora.pubtator, "test"),
    "gnormplus/train": partial(corpora.pubtator, "dev"),
    "genia_pos/train": partial(corpora.genia_pos, "train", "dev"),
    "genia_pos/test": partial(corpora.genia_pos, "test"),
    "pubmed_text/old": partial(corpora.pubmed_text, "train"),
    "pubmed_text/recent": partial(corpora.pubmed_text, "dev"),
    "brill/lexicon": lexicons.brill_lexicon,
    "brill/lexical_rules": lexicons.brill_lexical_rules,
    "brill/contextual_rules": lexicons.brill_contextual_rules,
    "uniprot/swissprot": partial(lexicons.uniprot, "first"),
    "uniprot/trembl": partial(lexicons.uniprot, "rest"),
    "hgnc": partial(lexicons.hgnc, "all"),
    "ncbi_gene/human": partial(lexicons.gene_info, "first", "9606"),
    "ncbi_gene/mouse": partial(lexicons.gene_info, "rest", "10090"),
    "ncbi_gene/fly": partial(lexicons.gene_info, "rest", "7227"),
    "ncbi_gene/zebrafish": partial(lexicons.gene_info, "rest", "7955"),
    "lexicons/species": partial(lexicons.word_list, "species"),
    "lexicons/tissue": partial(lexicons.word_list, "tissue"),
}


@cache
def _folder() -> Path:
    # Not the data folder: that may be read-only, and the sample must never pass for the real data.
    folder = tempfile.mkdtemp(prefix="nerkit-sample-")
    Finalize(None, shutil.rmtree, (folder, True), exitpriority=0)  # Unlike atexit, it is right across a fork.
    return Path(folder)


@cache
def write_stand_in(name: str) -> Path:
    """A folder, laid out as the data folder and lasting as long as this process, that holds the stand-in."""
    # Not strict: the real data set's licence file has no stand-in.
    for file, lines in zip(catalogue.describe(name).files, STAND_INS[name](), strict=False):
        content = "".join(f"{line}\n" for line in lines).encode()
        with atomic_write(_folder() / file.path) as stream:
            stream.write(gzip.compress(content, mtime=0) if file.path.endswith(".gz") else content)
    return _folder()
