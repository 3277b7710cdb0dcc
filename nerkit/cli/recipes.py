"""`nerkit recipes`."""

import nerkit
from nerkit.cli.console import emit, emit_json, table
from nerkit.cli.options import Json, OptionalRecipeName, Overrides, Plugins


def command(
    recipe: OptionalRecipeName = None,
    overrides: Overrides = None,
    plugins: Plugins = None,
    as_json: Json = False,
) -> None:
    """List the bundled recipes, or check one and print it with nothing left to a default."""
    from nerkit.recipe import bundled_recipes
    from nerkit.recipe.layers import description_of

    if recipe:
        checked = nerkit.load_recipe(recipe, overrides, plugins)
        emit_json(checked.resolved()) if as_json else emit(checked.to_yaml().rstrip())
        return
    descriptions = {name: description_of(name) for name in bundled_recipes()}
    emit_json(descriptions) if as_json else table(("recipe", "description"), descriptions.items())
