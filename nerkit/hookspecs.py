"""The hooks that plugins implement. Each is called once, and returns `{name: factory}`.

A factory is a class or a function whose keyword arguments are the component's recipe options. In its place a
plugin may give the string `"module:attribute"`, which is imported only when the component is used.
"""

from collections.abc import Callable, Mapping
from typing import Any

import pluggy

hookspec = pluggy.HookspecMarker("nerkit")
hookimpl = pluggy.HookimplMarker("nerkit")

Factories = Mapping[str, Callable[..., Any] | str]


@hookspec
def nerkit_tokenizers() -> Factories:
    """Factories of `nerkit.Tokenizer`, which splits text into tokens and sentences."""
    raise NotImplementedError


@hookspec
def nerkit_taggers() -> Factories:
    """Factories of `nerkit.Tagger`, which gives each token a part of speech."""
    raise NotImplementedError


@hookspec
def nerkit_features() -> Factories:
    """Factories of `nerkit.WordFeature`, `nerkit.ContextFeature` or `nerkit.History`."""
    raise NotImplementedError


@hookspec
def nerkit_dictionaries() -> Factories:
    """Factories of `nerkit.Dictionary`, a source of names."""
    raise NotImplementedError


@hookspec
def nerkit_learners() -> Factories:
    """Factories of `nerkit.Learner`, which learns to label tokens."""
    raise NotImplementedError


@hookspec
def nerkit_postprocessors() -> Factories:
    """Factories of `nerkit.PostProcessor`, which revises the learner's mentions."""
    raise NotImplementedError


@hookspec
def nerkit_formats() -> Factories:
    """Factories of `nerkit.io.Format`, which reads or writes a kind of file."""
    raise NotImplementedError
