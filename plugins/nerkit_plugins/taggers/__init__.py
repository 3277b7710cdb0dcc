"""Part-of-speech taggers."""

import nerkit


@nerkit.hookimpl
def nerkit_taggers() -> nerkit.Factories:
    return {}
