"""File formats. Each module imports lightly, since recognising a file loads them all."""

import nerkit


@nerkit.hookimpl
def nerkit_formats() -> nerkit.Factories:
    return {
        "jsonl": f"{__name__}.jsonl:JsonLines",
        "html": f"{__name__}.highlighted:Html",
        "terminal": f"{__name__}.highlighted:Terminal",
        "pubtator": f"{__name__}.pubtator:PubTator",
        "pubmed": f"{__name__}.pubmed:PubmedXml",
        "medline": f"{__name__}.pubmed:Medline",
        "jats": f"{__name__}.jats:Jats",
        "jats_references": f"{__name__}.jats:JatsWithReferences",
        "bioc_xml": f"{__name__}.bioc:BiocXml",
        "bioc_json": f"{__name__}.bioc:BiocJson",
        "brat": f"{__name__}.brat:Brat",
        "biocreative1": f"{__name__}.biocreative:BioCreative1",
        "biocreative2": f"{__name__}.biocreative:BioCreative2",
        "conll": f"{__name__}.conll:Conll",
        "csv": f"{__name__}.tables:Csv",
        "tsv": f"{__name__}.tables:Tsv",
        "summary": f"{__name__}.tables:Summary",
        "text": f"{__name__}.text:Text",
        "lines": f"{__name__}.text:Lines",
    }
