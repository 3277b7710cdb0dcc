"""The command line: a thin layer over the library. Each command is the function `command` of one module."""

from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, by default this process's, and return its exit status."""
    from nerkit.cli.app import group

    try:
        group().main(arguments, prog_name="nerkit")
    except SystemExit as end:
        return int(end.code or 0)
    return 0
