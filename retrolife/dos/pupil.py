"""A pupil's name, under which marks and drafts are kept. It may be empty."""

import unicodedata
from hashlib import sha256

from retrolife.language import printable

_LONGEST_NAME = 250


def tidied(name: str) -> str:
    return printable(" ".join(unicodedata.normalize("NFC", name).split()))[:_LONGEST_NAME].strip()


def code_of(name: str) -> str:
    """A hash, which any file system takes. Case, spacing and ё make no difference to it."""
    return sha256(tidied(name).casefold().replace("ё", "е").encode()).hexdigest()[:16]
