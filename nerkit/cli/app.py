"""The `nerkit` command, which imports a subcommand's module only when it is needed."""

from collections.abc import Callable
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

import nerkit
from nerkit.cli.console import emit
from nerkit.cli.endings import clean_endings
from nerkit.cli.progress import reporting
from nerkit.errors import NerkitError

COMMANDS = (
    *("tag", "train", "eval", "run", "compare", "convert", "check", "explain", "info"),
    *("learn-words", "recipes", "data", "plugins", "new-plugin", "schema"),
)


def _function_of(name: str) -> Callable[..., None]:
    try:
        function: Callable[..., None] = import_module(f"nerkit.cli.{name.replace('-', '_')}").command
    except ImportError as error:
        message = f"Cannot load the command {name}: {error}. Reinstall nerkit."

        def function(_: Annotated[list[str] | None, typer.Argument()] = None) -> None:
            """Not available in this installation."""
            raise NerkitError(message)

    return function


class _LazyGroup(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            self.commands = dict.fromkeys(COMMANDS, self)  # Typer suggests the nearest of these keys.
            return None
        single = typer.Typer(add_completion=False, rich_markup_mode=None)
        single.command(cmd_name)(_function_of(cmd_name))
        return typer.main.get_command(single)

    def invoke(self, ctx: Any) -> Any:
        with clean_endings(), reporting():
            return super().invoke(ctx)


# Plain help and usage errors: rich would read the user's words as markup, and takes long to import.
app = typer.Typer(
    cls=_LazyGroup,
    no_args_is_help=True,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        emit(f"nerkit {nerkit.__version__}")
        raise typer.Exit


@app.callback()
def _nerkit(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Find gene, protein and other names in biomedical text.

    Start with: nerkit tag --text "BRCA1 binds RAD51 in human cells."
    """


def group() -> Any:
    """The command line as a Click group."""
    return typer.main.get_command(app)
