"""Pages as one zip, under names that any system can unpack."""

import re
from collections.abc import Iterable
from io import BytesIO
from itertools import count
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from retrolife.language import printable

_LONGEST_NAME = 160  # bytes, which leaves room for a folder within Windows' 260 characters
_DEVICE = re.compile(r"(?i)(CON|PRN|AUX|NUL|CONIN\$|CONOUT\$|(COM|LPT)[0-9¹²³]) *(\.|$)")


def bundle(pages: Iterable[tuple[str, bytes]]) -> bytes:
    """Each page is given with its name, which may be any text."""
    content, taken = BytesIO(), set[str]()
    with ZipFile(content, "w") as archive:
        for name, page in pages:
            stem = _harmless(name)
            names = (f"{stem} ({number}).html" if number > 1 else f"{stem}.html" for number in count(1))
            free = next(each for each in names if each.upper().casefold() not in taken)
            taken.add(free.upper().casefold())
            entry = ZipInfo(free)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, page, ZIP_DEFLATED)
    return content.getvalue()


def _harmless(name: str) -> str:
    plain = re.sub(r'[<>:"/\\|?*]', "_", printable(normalize("NFC", name)))
    short = plain.encode()[:_LONGEST_NAME].decode(errors="ignore").strip(". ")
    return "_" + short if not short or _DEVICE.match(short) else short
