"""Sources of names."""

import nerkit


@nerkit.hookimpl
def nerkit_dictionaries() -> nerkit.Factories:
    return {}
