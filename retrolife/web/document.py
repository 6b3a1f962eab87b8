"""Puts the page together: its markup, style and scripts, its settings, and the parts that it unpacks."""

import gzip
import json
import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from html import escape
from importlib.metadata import distribution
from pathlib import Path
from string import Template

from retrolife import __version__
from retrolife.content import load
from retrolife.dos import character_generator
from retrolife.dos.bgi import stroke_fonts
from retrolife.dos.colours import RGB
from retrolife.dos.video import MODE_80X50, Size
from retrolife.language import Language
from retrolife.web.python_code import PythonCode
from retrolife.web.runtime import VERSION, Runtime

_HERE = Path(__file__).parent
_IMPORT = re.compile(r'^import \{[^}]*\} from "(\.[^"]+)";\n', re.MULTILINE)
# The workers inherit it. Nothing may be fetched, and only the scripts and the style with these hashes run.
_POLICY = (
    "default-src 'none'; script-src {scripts} data: 'wasm-unsafe-eval'; style-src {style}; "
    "worker-src data:; img-src data:; base-uri 'none'; form-action 'none'"
)

_LICENCES = {
    "Click": ("licenses/LICENSE.txt", "Copyright 2014 Pallets. BSD 3-Clause licence."),
    "XlsxWriter": ("licenses/LICENSE.txt", "Copyright John McNamara. BSD 2-Clause licence."),
    "openpyxl": ("LICENCE.rst", "Copyright 2010 openpyxl. MIT licence."),
    "et_xmlfile": ("LICENCE.rst", "Copyright 2010 openpyxl. MIT licence."),
}


@dataclass(frozen=True)
class PageSettings:
    command: Sequence[str] = ()  # what it starts with
    language: Language | None = None  # None follows the browser
    files: Mapping[str, bytes] = field(default_factory=dict)  # on every disk, by their paths
    run_title: str | None = None  # set on a page that shows one run, and has no pupils and no storage
    window: Size = MODE_80X50
    seed: int | None = None


def page(settings: PageSettings, runtime: Runtime, code: PythonCode) -> bytes:
    style, support, script = _text("page.css"), _text("support.js"), _joined("page/main.js")
    parts = {
        "wasm": runtime["pyodide.asm.wasm"],
        "library": code.library,
        "packages": code.packages,
        "loader": runtime["pyodide.mjs"],
        "glue": runtime["pyodide.asm.mjs"],
        "worker": _joined("worker/main.js").encode(),
        "office": code.office,
    }
    data = {
        "command": list(settings.command),
        "language": settings.language,
        "files": [(name, _base64(content)) for name, content in settings.files.items()],
        "given": [(name, sha256(content).hexdigest()) for name, content in settings.files.items()],
        "showsRun": settings.run_title is not None,
        "window": settings.window,
        "seed": settings.seed,
        "lock": {"info": json.loads(runtime["pyodide-lock.json"])["info"], "packages": {}},
        "font": _base64(character_generator.glyphs()),
        "palette": RGB,
        "words": {name: asdict(text) for name, text in load("page").items()},
    }
    filled = Template(_text("page.html")).substitute(
        policy=_POLICY.format(scripts=f"{_hash(support)} {_hash(script)}", style=_hash(style)),
        language=settings.language or "en",
        title=escape(f"{settings.run_title} - retrolife" if settings.run_title else "retrolife"),
        version=__version__,
        style=style,
        support=support,
        script=script,
        settings=json.dumps(data).replace("<", "\\u003c"),
        notices="\n".join(
            f"<details><summary>{title}</summary><pre>{escape(text)}</pre></details>"
            for title, text in _notices().items()
        ),
        parts="\n".join(
            f'<script type="text/plain" id="part-{name}">{_packed(content)}</script>'
            for name, content in parts.items()
        ),
    )
    return filled.encode()


def _text(name: str) -> str:
    return (_HERE / name).read_text(encoding="utf-8")


def _joined(entry: str) -> str:
    """A module and all that it imports, as one. So top-level names must differ, which a test holds."""
    texts: dict[Path, str] = {}

    def add(path: Path) -> None:
        if path not in texts:
            text = path.read_text(encoding="utf-8")
            for imported in _IMPORT.findall(text):
                add((path.parent / imported).resolve())
            texts[path] = re.sub(r"(?m)^export ", "", _IMPORT.sub("", text))

    add((_HERE / entry).resolve())
    return "\n".join(texts.values())


def _base64(content: bytes) -> str:
    return b64encode(content).decode()


def _packed(content: bytes) -> str:
    return _base64(gzip.compress(content, compresslevel=6, mtime=0))


def _hash(text: str) -> str:
    return f"'sha256-{_base64(sha256(text.encode()).digest())}'"


def _notices() -> dict[str, str]:
    packages = {}
    for name, (file, in_short) in _LICENCES.items():
        # A system's packager may have moved the licence out of the package's records.
        package = distribution(name)
        packages[f"{name} {package.version}"] = package.read_text(file) or in_short
    return {
        f"Pyodide {VERSION}": _text("notices/pyodide.txt") + "\n" + _text("notices/mpl-2.0.txt"),
        "Python": _text("notices/python.txt"),
        **packages,
        "VGA font": character_generator.terms(),
        "Stroke fonts": stroke_fonts.terms(),
    }
