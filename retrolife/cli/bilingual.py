"""Click's commands, parameters and errors, with their words as a `Text`.

One process may serve several languages, so these only keep the words. `usage` sets them in one language.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import click

from retrolife.language import Text, environment_language, in_language

Decorated = TypeVar("Decorated", bound=Callable[..., Any])


class Command(click.Command):
    def __init__(
        self, name: str, *, about: Text, examples: tuple[Text | str, ...] = (), **settings: Any
    ) -> None:
        """The first paragraph of `about` also stands in the list of commands."""
        settings["help"] = about(environment_language())  # a shell shows it as it completes
        super().__init__(name, add_help_option=False, **settings)
        self.about, self.examples = about, examples


class Option(click.Option):
    def __init__(self, names: Sequence[str], *, about: Text, value_name: Text | str, **settings: Any) -> None:
        super().__init__(names, help=about(environment_language()), **settings)
        self.about, self.value_name = about, value_name


class Argument(click.Argument):
    def __init__(self, names: Sequence[str], *, value_name: Text | str, **settings: Any) -> None:
        super().__init__(names, metavar=in_language(value_name, "en"), **settings)
        self.value_name = value_name


class UsageError(click.UsageError):
    """Options that do not go together."""

    def __init__(self, text: Text) -> None:
        super().__init__(text.en)
        self.text = text


class BadParameter(click.BadParameter):
    """A value that will not do. Raised in a callback, it needs no `param_hint`."""

    def __init__(self, text: Text, param_hint: str | None = None) -> None:
        super().__init__(text.en, param_hint=param_hint)
        self.text = text


def option(
    *names: str, help: Text, metavar: Text | str = "", **settings: Any
) -> Callable[[Decorated], Decorated]:
    """Click's option, with its words as a `Text`. A flag or a choice needs no `metavar`."""
    return click.option(*names, cls=Option, about=help, value_name=metavar, **settings)


def argument(name: str, *, metavar: Text | str, **settings: Any) -> Callable[[Decorated], Decorated]:
    return click.argument(name, cls=Argument, value_name=metavar, **settings)
