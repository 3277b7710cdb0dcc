"""File formats."""

import nerkit


@nerkit.hookimpl
def nerkit_formats() -> nerkit.Factories:
    return {}
