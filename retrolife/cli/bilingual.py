"""Click's commands and errors, with their words as a `Text`.

One process may serve several languages, so these only give the words. `usage` sets them in one language.
"""

from collections.abc import Mapping
from typing import Any

import click

from retrolife.content import load, prose
from retrolife.language import Text, environment_language


class Command(click.Command):
    """A command whose words are in commands.toml. `fields` fill the {fields} in its options' help."""

    def __init__(self, name: str, *, fields: Mapping[str, object] | None = None, **settings: Any) -> None:
        super().__init__(name, add_help_option=False, **settings)
        self._fields = fields or {}

    def help_of(self, option: click.Option) -> Text:
        words: Text = self._words("options")[option.opts[-1]]
        return words.format(**self._fields)

    def value_name(self, parameter: click.Parameter) -> Text | str:
        """What an argument, or an option's value, is called: PATTERN, N."""
        name: Text | str = self._words("values")[parameter.opts[-1]]
        return name

    def _words(self, kind: str) -> Any:
        tables = load("commands")
        return tables["shared"][kind] | tables[str(self.name)].get(kind, {})

    # A shell shows the help as it completes.

    def get_short_help_str(self, limit: int = 45) -> str:
        self.help = prose(f"commands.{self.name}.about")(environment_language())
        return super().get_short_help_str(limit)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[Any]:
        for option in self.params:
            if isinstance(option, click.Option):
                option.help = self.help_of(option)(environment_language())
        return super().shell_complete(ctx, incomplete)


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
