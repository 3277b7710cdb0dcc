"""`nerkit schema`."""

from nerkit.cli.console import emit_json
from nerkit.cli.options import Plugins


def command(plugins: Plugins = None) -> None:
    """Print a JSON Schema of recipes, for completion in an editor."""
    from nerkit.reference import recipe_schema
    from nerkit.registry import registry

    emit_json(recipe_schema(registry(plugins or ())))
