"""Sources of names, and the matcher that finds their names in text."""

import nerkit


@nerkit.hookimpl
def nerkit_dictionaries() -> nerkit.Factories:
    return {
        "gpd1": f"{__name__}.uniprot:Gpd1",
        "gpd2": f"{__name__}.uniprot:Gpd2",
        "uniprot": f"{__name__}.uniprot:UniProt",
        "hgnc": f"{__name__}.genes:Hgnc",
        "gene_info": f"{__name__}.genes:GeneInfo",
        "obo": f"{__name__}.obo:Obo",
        "list": f"{__name__}.plain_list:PlainList",
        "file": f"{__name__}.any_file:AnyFile",
    }
