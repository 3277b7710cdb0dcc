"""Digests of all that decides a variant's predictions: its recipe, its files, its code and the documents."""

import ast
import hashlib
import json
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.machinery import PathFinder
from importlib.util import find_spec, resolve_name
from pathlib import Path
from typing import Any

import msgspec

import nerkit
from nerkit.components import Source
from nerkit.corpora import read_split
from nerkit.data import catalogue
from nerkit.document import Document
from nerkit.errors import ModelError, RecipeError
from nerkit.opening import model_file
from nerkit.recipe import Recipe, bundled_recipes, load_recipe
from nerkit.recipe.parts import within

# The documents are digested as read, and scoring happens afresh each time.
_IRRELEVANT = ("description", "weaknesses", "published", "data", "scoring")
_ORDERED = ("features", "postprocessors")


def digest(*facts: Any) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True, default=str).encode()).hexdigest()


def documents_digest(documents: Iterable[Document]) -> str:
    total = hashlib.sha256()
    for document in documents:
        try:
            total.update(msgspec.msgpack.encode(document))
        except (TypeError, UnicodeError, OverflowError):  # Metadata from Python may hold anything.
            total.update(ascii(document).encode())
    return total.hexdigest()


class Fingerprints:
    """Digests recipes, reading each file once."""

    def __init__(self) -> None:
        self._files: dict[Path, str] = {}
        self._sources: dict[Source, list[str]] = {}
        self._imports: dict[Path, list[str]] = {}

    def of(self, recipe: Recipe) -> str:
        settings = {
            key: list(value.items()) if key in _ORDERED else value
            for key, value in recipe.resolved(portable=True).items()
            if key not in _IRRELEVANT
        }
        sources = within([spec.options for spec in recipe.specs()], Source)
        files = [self._source(source) for source in sources]
        registered = [spec.registered for spec in recipe.specs()]
        versions = sorted({(each.plugin.name, each.plugin.version) for each in registered})
        code: dict[Path, str] = {}
        for each in registered:
            module = getattr(each.factory, "func", each.factory).__module__  # A partial has none of its own.
            self._add_module(module, module.partition(".")[0], code)
            if each.plugin.file:
                code[each.plugin.file] = self._file(each.plugin.file)
        return digest(nerkit.__version__, settings, files, versions, sorted(code.values()))

    def _source(self, source: Source) -> list[str]:
        """A component's data: files, or a recipe or bundled model that it trains or loads."""
        if source not in self._sources:
            self._sources[source] = []  # Recipes may name each other in a circle.
            files = _files_of(source)
            self._sources[source] = [*map(self._file, files), *self._inner_recipe(source)]
        return self._sources[source]

    def _inner_recipe(self, source: Source) -> list[str]:
        bundled = source.file is None and source.name in bundled_recipes()
        if not bundled and not source.name.endswith((".yaml", ".yml")):
            return []
        try:
            recipe = load_recipe(source.file or source.name, None, source.plugins, source.sample)
        except RecipeError:  # YAML of some other kind.
            return []
        # A bundled recipe's corpora are catalogued, and its model may stand in for them: nothing to download.
        corpora = [] if bundled else [*read_split(recipe, "train"), *read_split(recipe, "dev")]
        return [
            digest(recipe.resolved(portable=True)) if bundled else self.of(recipe),
            documents_digest(corpora),
        ]

    def _file(self, path: Path) -> str:
        if path not in self._files:
            with path.open("rb") as file:
                self._files[path] = hashlib.file_digest(file, "sha256").hexdigest()
        return self._files[path]

    def _add_module(self, name: str, home: str, code: dict[Path, str]) -> None:
        """Digest a module and all that it imports, short of the engine and of installed libraries."""
        top = name.partition(".")[0]
        if top == "nerkit" or top in sys.stdlib_module_names:
            return
        if top != home and (root := _source_of(top)) and _is_installed(root):
            code[root] = f"{top} {root.stat().st_mtime_ns}"  # Any upgrade replaces this file.
            return
        if (path := _source_of(name)) is None or path in code:
            return
        code[path] = self._file(path)
        if path not in self._imports:
            self._imports[path] = list(_imported_by(path, name))
        for imported in self._imports[path]:
            self._add_module(imported, home, code)


def _files_of(source: Source) -> list[Path]:
    if source.file is None and source.name not in catalogue.names():
        with suppress(ModelError):
            return [model_file(source.name)]
        return []
    main = source.path()
    if main.is_dir():
        return sorted(path for path in main.rglob("*") if path.is_file())
    if source.file or source.sample:
        return [main]
    return [catalogue.folder() / file.path for file in catalogue.describe(source.name).files]


def _is_installed(path: Path) -> bool:
    return "site-packages" in path.parts or path.is_relative_to(sysconfig.get_path("purelib"))


def _source_of(name: str) -> Path | None:
    """A module's file, found without importing anything."""
    top, *parts = name.split(".")
    if not parts and top in sys.modules:
        origin = getattr(sys.modules[top], "__file__", None)
    else:
        try:
            spec = find_spec(top)
        except ValueError:
            return None
        for part in parts:
            places = spec and spec.submodule_search_locations
            spec = PathFinder.find_spec(part, list(places)) if places else None
        origin = spec and spec.origin
    return Path(origin) if origin and Path(origin).is_file() else None


def _imported_by(path: Path, name: str) -> Iterator[str]:
    """What a file may import, inside its functions too."""
    if path.suffix != ".py":
        return
    package = name if path.stem == "__init__" else name.rpartition(".")[0]
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            with suppress(ImportError):
                parent = resolve_name("." * node.level + (node.module or ""), package)
                for alias in node.names:
                    child = f"{parent}.{alias.name}"
                    yield child if _source_of(child) else parent
