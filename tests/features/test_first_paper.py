import pytest

import nerkit
from nerkit_plugins.features.orthography import orthography

TABLE_2 = {
    "15": "DigitNumber", "alpha": "Greek", "M": "SingleCap", "I2": "CapsAndDigits", "RalGDS": "TwoCaps",
    "p52": "LettersAndDigits", "Interleukin": "InitCaps", "kappaB": "LowCaps", "kinases": "Lowercase",
    "-": "Hyphen", "/": "Backslash", "[": "OpenSquare", "]": "CloseSquare", ":": "Colon", ";": "SemiColon",
    "%": "Percent", "(": "OpenParen", ")": "CloseParen", ",": "Comma", ".": "FullStop", "the": "Determiner",
    "and": "Conjunction", "*": "Other",
}  # fmt: skip


def test_orthography_has_each_class_of_table_2():
    assert len(set(TABLE_2.values())) == 23
    assert {word: orthography(word) for word in TABLE_2} == TABLE_2


def test_the_worked_example(sample, tmp_path):
    (names := tmp_path / "names.tsv").write_text("Entry\tProtein names\tGene Names\nP1\tNF-kappaB\tNFKB1\n")
    dictionary = {"features.dictionary.dictionary": {"name": "uniprot", "source": str(names)}}
    model = nerkit.train("biocreative_run1", sample("biocreative1/train"), overrides=dictionary)
    inputs = model.inputs(model.batch(["translocation of the NF-kappaB transcription factor ,"]))
    flags = [f"dictionary.{name}" for name in ("protein1", "protein2", "protein3", "gene1")]
    names = [name for name in inputs.columns if name not in flags] + flags
    values = [value for name in names for value in inputs.columns[name].shown(3)]
    assert values == ["NF-kappaB", "NNP", "Greek", "N", "NF", "NF-", "B", "aB", "paB", "Y", "N", "N", "N"]
    assert sorted(inputs.history) == [-2, -1]


@pytest.mark.parametrize(
    ("options", "matched"),
    [({}, "YNNN"), ({"matching": "loose"}, "YYNN"), ({"stop_words": False}, "YNYN")],
)
def test_dictionary_matching(options, matched, tmp_path):
    (names := tmp_path / "names.txt").write_text("IL-2\nWAS\n")
    dictionary = {"name": "list", "source": str(names)}
    feature = nerkit.build("feature", {"name": "dictionary", "dictionary": dictionary, **options})
    column = feature.transform(nerkit.batch_of(["il-2 IL2 was low"], "corpus"), {})["gene1"]
    assert "".join(column.shown(token)[0] for token in range(4)) == matched
