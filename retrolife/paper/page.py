"""A self-contained A4 page in HTML, in black and white.

Only `Html` is markup. Every other string is escaped on its way in, so users' text stays text.
"""

import re
from collections.abc import Callable, Iterable
from html import escape, unescape
from pathlib import Path

from retrolife.language import Language


class Html(str):
    """Markup that is safe as it stands."""


Content = str | Iterable["Content"]


def markup(content: Content) -> Html:
    if isinstance(content, Html):
        return content
    return Html(escape(content) if isinstance(content, str) else "".join(map(markup, content)))


def tag(name: str, *content: Content, **attributes: object) -> Html:
    """An element. Its classes follow its name as in CSS: `div.figures.whole`."""
    element, *classes = name.split(".")
    if classes:
        attributes["class"] = " ".join(classes)
    listed = "".join(f' {key}="{escape(str(value))}"' for key, value in attributes.items())
    return Html(f"<{element}{listed}>{markup(content)}</{element}>")


def reworded(content: Content, change: Callable[[str], str]) -> Html:
    """With `change` made to the words between the tags."""
    return Html(re.sub(r"(?<=>)[^<]+", lambda words: escape(change(unescape(words[0]))), markup(content)))


def document(title: str, language: Language, body: Content, style: Path | None = None) -> bytes:
    """The whole file. `style` is the paper's own CSS."""
    css = "".join(path.read_text("utf-8") for path in (Path(__file__).with_suffix(".css"), style) if path)
    head = tag("head", Html('<meta charset="utf-8">'), tag("title", title), tag("style", Html(css)))
    page = tag("html", head, tag("body", body), lang=language)
    return f"<!DOCTYPE html>\n{page}\n".encode(errors="replace")


def typeset(words: str) -> str:
    """Russian prose as it is printed: CP866 has no dash and no guillemets. A minus is left alone."""
    dashed = re.sub(r"(?<=[а-яё,]) - | - (?=[а-яё])", "\u00a0— ", words)
    return re.sub(r'"([А-ЯЁа-яё][^"]*)"', r"«\1»", dashed)
