"""Long prose in both languages, kept as TOML. A table that has just `en` and `ru` is read as a `Text`."""

from functools import cache
from pathlib import Path
from typing import Any

from retrolife.language import Text


@cache
def load(name: str) -> dict[str, Any]:
    """The tables of `name`.toml. Parsing takes milliseconds, so keep it off the way to a first frame."""
    import tomllib  # so that importing `load` costs nothing

    with Path(__file__).with_name(f"{name}.toml").open("rb") as file:
        return {key: _with_texts(value) for key, value in tomllib.load(file).items()}


def prose(path: str, /, **values: object) -> Text:
    """The text at a dotted path: "misuse.play.nested" is `nested` in the table `play` of misuse.toml.

    Any `values` fill its {fields}.
    """
    name, *keys = path.split(".")
    found: Any = load(name)
    for key in keys:
        found = found[key]
    assert isinstance(found, Text)
    return found.format(**values) if values else found


def _with_texts(value: Any) -> Any:
    if isinstance(value, list):
        return [_with_texts(item) for item in value]
    if not isinstance(value, dict):
        return value
    if value.keys() == {"en", "ru"}:
        return Text(**value)
    return {key: _with_texts(item) for key, item in value.items()}
