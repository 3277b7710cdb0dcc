"""A new plugin's distribution, from the templates in this folder."""

import keyword
import re
import sys
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from nerkit.errors import OutputError, PluginError
from nerkit.registry import HOOKS, Kind, registry

_TEMPLATES = Path(__file__).parent
_USES: dict[Kind, str] = {
    "tokenizer": "tokenizer: $name",
    "tagger": "features:\n  pos: {tagger: $name}",
    "feature": "features:\n  $name: {}",
    "dictionary": "features:\n  $name: {name: in_dictionary, dictionary: $name}",
    "learner": "learner: $name",
    "postprocessor": "postprocessors:\n  $name: {}",
    "format": "# Files in the format $name are recognised by their content, here as in every command.",
}


def write_plugin(given_name: str, kind: Kind, folder: Path | None) -> Path:
    """Write the distribution into a new folder, by default named after it, and return that."""
    name = re.sub(r"^nerkit_", "", given_name.lower().replace("-", "_"))
    if not re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", name) or keyword.iskeyword(name) or len(name) > 60:
        raise PluginError(
            f"{given_name!r} cannot name a plugin. Use letters, digits and _, such as vowel_count."
        )
    package, distribution = f"nerkit_{name}", f"nerkit-{name.replace('_', '-')}"
    if name in (*registry().names(kind), "plugins", "bio", "nerkit") or package in sys.modules:
        raise PluginError(f"The name {name!r} is taken. Choose another.")
    folder = folder or Path(distribution)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise OutputError(f"{folder} exists already. Choose another name, or another folder with --out.")
    words = {
        "name": name,
        "kind": kind,
        "hook": HOOKS[kind],
        "package": package,
        "distribution": distribution,
    }
    words |= {
        "Class": f"{name.title().replace('_', '')}{kind.title()}",
        "use": Template(_USES[kind]).substitute(words),
    }
    files = {
        "pyproject.toml": "pyproject.toml",
        "README.md": "README.md",
        "recipe.yaml": "recipe.yaml",
        f"{package}.py": f"{kind}.py",
        f"tests/test_{name}.py": "tests.py",
    }
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".part-", dir=folder) as scratch:
        Path(scratch, "tests").mkdir()
        for path, template in files.items():
            text = Template((_TEMPLATES / f"{template}.txt").read_text("utf-8")).substitute(words)
            Path(scratch, path).write_text(text, "utf-8")
        for each in list(Path(scratch).iterdir()):
            each.rename(folder / each.name)
    return folder
