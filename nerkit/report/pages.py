"""Self-contained HTML pages. Jinja escapes every value that is not marked as HTML."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

import nerkit


def render(template: str, **values: Any) -> str:
    environment = Environment(
        loader=PackageLoader("nerkit.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(template).render(version=nerkit.__version__, **values)
