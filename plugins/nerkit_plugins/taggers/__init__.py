"""Part-of-speech taggers."""

import nerkit


@nerkit.hookimpl
def nerkit_taggers() -> nerkit.Factories:
    return {"brill": f"{__name__}.brill:Brill", "genia": f"{__name__}.brill:Genia"}
