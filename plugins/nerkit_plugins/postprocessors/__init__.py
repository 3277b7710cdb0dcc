"""Post-processors."""

import nerkit


@nerkit.hookimpl
def nerkit_postprocessors() -> nerkit.Factories:
    return {
        "brackets": f"{__name__}.brackets:Brackets",
        "abbreviations": f"{__name__}.abbreviations:Abbreviations",
        "consistency": f"{__name__}.consistency:Consistency",
        "names": f"{__name__}.names:Names",
    }
