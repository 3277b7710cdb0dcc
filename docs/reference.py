"""An MkDocs hook that fills reference.md from the code."""

import inspect
import os
import subprocess
import sys

from nerkit import hookspecs
from nerkit.cli.app import COMMANDS
from nerkit.reference import components
from nerkit.registry import KINDS, registry


def on_page_markdown(markdown, page, **_):
    if page.file.src_uri != "reference.md":
        return markdown
    return "\n\n".join([markdown, *_commands(), *_components(), *_hooks()])


def _commands():
    yield "## Commands"
    for name in COMMANDS:
        command = [sys.executable, "-m", "nerkit", name, "--help"]
        text = subprocess.check_output(command, text=True, env=os.environ | {"COLUMNS": "100"})
        yield f"### nerkit {name}\n\n```text\n{text.strip()}\n```"


def _components():
    for kind in KINDS:
        yield f"## Components: {kind}"
        for each in components(registry(), (kind,)):
            yield f"### {each.registered.name}\n\n{each.documentation}"
            if options := each.shown_options():
                yield "Options: " + ", ".join(f"`{option}`" for option in options)


def _hooks():
    yield f"## Hooks\n\n{inspect.getdoc(hookspecs)}"
    for name, hook in vars(hookspecs).items():
        if name.startswith("nerkit_"):
            yield f"### {name}\n\n{inspect.getdoc(hook)}"
