"""Find gene, protein and other names in biomedical text.

Everything public is here, or in the modules `io`, `lattice`, `wordspace`, `testing` and `integrations`.
`__init__.pyi` lists the names, which load on first use, so importing nerkit costs nothing.
"""

from importlib import import_module

_MODULE_OF = {
    words[3]: words[1]
    for line in __spec__.loader.get_data(f"{__path__[0]}/__init__.pyi").decode().splitlines()
    if (words := line.split())[:1] == ["from"]
}

__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> object:
    if name == "__version__":
        return import_module("importlib.metadata").version("nerkit-bio")
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'nerkit' has no attribute {name!r}")
    globals()[name] = getattr(import_module(_MODULE_OF[name]), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
