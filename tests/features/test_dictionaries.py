import gzip

import pytest
from Bio import SwissProt

import nerkit

FILES = {
    "uniprot": "Entry\tProtein names\tGene Names\nP04637\tCellular tumor antigen p53 (Antigen NY-CO-13)\tTP53 P53\n",
    "hgnc": "hgnc_id\tsymbol\tname\talias_symbol\nHGNC:11998\tTP53\ttumor protein p53\tp53|LFS1\n",
    "gene_info": "#tax_id\tGeneID\tSymbol\tSynonyms\tdescription\n9606\t7157\tTP53\tP53|LFS1\ttumor protein p53\n",
    "obo": 'format-version: 1.2\n\n[Term]\nid: PR:1\nname: TP53\nsynonym: "p53" EXACT []\n',
    "list": "TP53\t7157\np53\t7157\n",
}
SAVED = {
    "bom and crlf": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode(),
    "blank rows": lambda text: f"\n{text}\n\n".encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


def entries(name, path):
    return list(nerkit.build("dictionary", {"name": name, "source": str(path)}).entries())


@pytest.mark.parametrize("how", SAVED)
@pytest.mark.parametrize("name", FILES)
def test_a_file_gives_its_names_however_it_was_saved(name, how, tmp_path):
    (clean := tmp_path / "clean").write_text(FILES[name])
    (saved := tmp_path / "saved").write_bytes(SAVED[how](FILES[name]))
    expected = entries(name, clean)
    assert {"tp53", "p53"} <= {each.name.lower() for each in expected} and all(each.ids for each in expected)
    assert entries(name, saved) == entries("file", saved) == expected


def test_the_flat_file_agrees_with_biopython(samples):
    path = samples / "dictionaries/uniprot.sample.dat"
    ours = {(each.ids[0], each.name) for each in entries("uniprot", path) if each.kind == "gene"}
    with path.open() as file:
        genes = [(each.accessions[0], gene) for each in SwissProt.parse(file) for gene in each.gene_name]
    theirs = {(accession, gene["Name"].split(" {")[0]) for accession, gene in genes if "Name" in gene}
    assert theirs and theirs <= ours


def test_every_real_dictionary_is_recognised(samples):
    for path in (samples / "dictionaries").iterdir():
        found = entries("file", path)
        assert found and all(each.ids and each.name == each.name.strip() for each in found)


def test_names_keep_every_candidate_and_follow_abbreviations(gene, tmp_path):
    (names := tmp_path / "names.tsv").write_text("TNF alpha\t1\ntnf-α\t2\ninsulin-like growth factor 1\t3\n")
    model = gene.with_postprocessor({"name": "names", "dictionary": {"name": "file", "source": str(names)}})
    text = "TNF-alpha induces insulin-like growth factor 1 (IGF1) expression. IGF1 binds EGFR."
    ids = {each.text: each.ids for each in model.tag(text).entities}
    assert (ids["TNF-alpha"], ids["IGF1"], ids["EGFR"]) == (("1", "2"), ("3",), ())
