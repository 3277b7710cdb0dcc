"""Finds plugins and their components: a typed facade over pluggy."""

import hashlib
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import metadata
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import Any, Literal, get_args

import pluggy

from nerkit import hookspecs
from nerkit.errors import NerkitError, PluginError, suggestion
from nerkit.files import FilePath
from nerkit.progress import log

Kind = Literal["tokenizer", "tagger", "feature", "dictionary", "learner", "postprocessor", "format"]
KINDS: tuple[Kind, ...] = get_args(Kind)
HOOKS: dict[Kind, str] = {kind: f"nerkit_{kind}s" for kind in KINDS} | {"dictionary": "nerkit_dictionaries"}


@dataclass(frozen=True, eq=False)
class Plugin:
    """Where components come from: an installed distribution, or a single file."""

    distribution: metadata.Distribution | None = None
    file: Path | None = None

    @cached_property
    def name(self) -> str:
        """The package to install, or the name of the file."""
        return self.distribution.name if self.distribution else self.file.name if self.file else ""

    @cached_property
    def version(self) -> str:
        return self.distribution.version if self.distribution else ""


@dataclass(frozen=True, eq=False)
class Registered:
    """A component that a plugin offers."""

    kind: Kind
    name: str
    plugin: Plugin
    target: Callable[..., Any] | str = field(repr=False)

    @cached_property
    def factory(self) -> Callable[..., Any]:
        if not isinstance(self.target, str):
            return self.target
        try:
            factory: Callable[..., Any] = resolve_name(self.target)
        except Exception as error:
            raise PluginError(f"Cannot import {self}: {error!r}. Reinstall or mend that plugin.") from error
        return factory

    @property
    def summary(self) -> str:
        """The first line of the factory's docstring."""
        return (self.factory.__doc__ or "").strip().partition("\n")[0]

    @contextmanager
    def blamed(self, doing: str, documents: Sequence[Any] = ()) -> Iterator[None]:
        """Turn an exception of the plugin's own into an error that names it and the documents in hand."""
        try:
            yield
        except (NerkitError, MemoryError):
            raise
        except Exception as error:
            ids = list(dict.fromkeys(repr(each.id) for each in (*documents[:1], *documents[-1:])))
            where = f" document{'s' * (len(ids) > 1)} {' to '.join(ids)}" if ids else ""
            cause = " ".join((f"{type(error).__name__}: {error}", *getattr(error, "__notes__", ())))
            raise PluginError(f"T{str(self)[1:]} failed while {doing}{where}: {cause}") from error

    def __str__(self) -> str:
        return f"the {self.kind} {self.name!r} of {self.plugin.name}"


class Registry:
    """The installed plugins and these plugin files. Use `registry()`, which shares one per set of files."""

    def __init__(self, files: Iterable[Path] = ()) -> None:
        self.files = tuple(files)
        self.failures: list[str] = []
        """A message for each installed plugin that could not be used."""
        self._manager = pluggy.PluginManager("nerkit")
        self._manager.add_hookspecs(hookspecs)
        self._plugins: dict[str, Plugin] = {}
        self._offers: dict[Kind, dict[str, list[Registered]]] = {}
        for point in metadata.entry_points(group="nerkit"):
            self._register(Plugin(distribution=point.dist), point.load)
        for file in self.files:
            self._register(Plugin(file=file), lambda file=file: _run_file(file))  # type: ignore[misc]

    def __reduce__(self) -> tuple[Any, ...]:
        return registry, (self.files,)  # A worker process loads the plugins itself.

    def names(self, kind: Kind) -> list[str]:
        """The components of a kind, in the order that their plugins give them."""
        return list(self._offered(kind))

    def offers(self, kind: Kind) -> list[Registered]:
        """Every component of a kind, even those whose names clash."""
        return [offer for offers in self._offered(kind).values() for offer in offers]

    def get(self, kind: Kind, name: str) -> Registered:
        """The one component of this kind and name."""
        offers = self._offered(kind).get(name)
        if not offers:
            raise PluginError(f"There is no {kind} {name!r}. {suggestion(name, self.names(kind))}")
        if len(offers) > 1:
            plugins = " and ".join(offer.plugin.name for offer in offers)
            raise PluginError(f"{plugins} both provide the {kind} {name!r}. Remove or rename one.")
        return offers[0]

    def _register(self, plugin: Plugin, load: Callable[[], object]) -> None:
        key = str(len(self._plugins))
        self._plugins[key] = plugin
        try:
            self._manager.register(load(), key)
            self._manager.check_pending()
        except (Exception, SystemExit) as error:
            if self._manager.has_plugin(key):
                self._manager.unregister(name=key)
            self._fail(plugin, error)

    def _offered(self, kind: Kind) -> dict[str, list[Registered]]:
        if kind not in self._offers:
            offers: dict[str, list[Registered]] = {}
            # One implementation at a time, so that a failure in one spares the rest.
            for implementation in getattr(self._manager.hook, HOOKS[kind]).get_hookimpls():
                plugin = self._plugins[implementation.plugin_name]
                try:
                    factories = implementation.function()
                    if not isinstance(factories, Mapping):
                        raise TypeError(f"{HOOKS[kind]} must return a dict of names and factories")
                    for name, target in factories.items():
                        offers.setdefault(name, []).append(Registered(kind, name, plugin, target))
                except Exception as error:
                    self._fail(plugin, error)
            self._offers[kind] = offers
        return self._offers[kind]

    def _fail(self, plugin: Plugin, error: BaseException) -> None:
        cause = f"{type(error).__name__}: {error}"
        if plugin.file:  # Asked for by name, so going on without it would be no help.
            raise PluginError(f"Cannot load the plugin file {plugin.file}: {cause}") from error
        self.failures.append(f"The plugin {plugin.name} is left out, because it failed: {cause}")
        log.warning("%s", self.failures[-1])


def _run_file(file: Path) -> ModuleType:
    # Compiled from source each time: a cached .pyc can miss an edit made within the same second.
    module = ModuleType(f"nerkit_plugin_{hashlib.sha256(bytes(file)).hexdigest()[:12]}")
    module.__file__ = str(file)
    sys.modules[module.__name__] = module
    exec(compile(file.read_bytes(), file, "exec"), module.__dict__)
    return module


def registry(plugins: Iterable[FilePath] = ()) -> Registry:
    """The registry of the installed plugins and these plugin files."""
    files = tuple(dict.fromkeys(Path(file).resolve() for file in plugins))
    try:
        return _shared(files, tuple(file.read_bytes() for file in files))
    except OSError as error:
        raise PluginError(f"Cannot read the plugin file {error.filename}: {error.strerror}.") from None


@cache
def _shared(files: tuple[Path, ...], _contents: tuple[bytes, ...]) -> Registry:
    return Registry(files)
