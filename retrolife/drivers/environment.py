"""The environment in which a program starts on a pty."""

import locale
import os
import site
from functools import cache

from retrolife.drivers.protocol import Settings

_LOCALES = ("C.UTF-8", "en_US.UTF-8")  # macOS 13 has only the second
_MISLEADING = ("COLUMNS", "LINES", "COLORTERM", "NO_COLOR", "TMUX", "TERM_PROGRAM")
# These would lead a program back to the real home.
_HOMES = ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "HISTFILE", "ZDOTDIR")


@cache
def utf8_locale() -> str:
    """The name of one that this system has."""
    before = locale.setlocale(locale.LC_CTYPE)
    for name in _LOCALES:
        try:
            locale.setlocale(locale.LC_CTYPE, name)
        except locale.Error:
            continue
        locale.setlocale(locale.LC_CTYPE, before)
        return name
    return _LOCALES[0]


def outside_environment(settings: Settings) -> dict[str, str]:
    """The user's own, made to fit our terminal, with what the tape or the test adds."""
    dropped = _MISLEADING + _HOMES if settings.home else _MISLEADING
    inherited = {
        name: value for name, value in os.environ.items() if name not in dropped and name[:3] != "LC_"
    }
    given = settings.environment
    ours = {"TERM": "xterm", "ESCDELAY": "50", "LANG": utf8_locale()}
    if not any(name == "LANG" or name.startswith("LC_") for name in given):
        ours["LC_ALL"] = utf8_locale()
    if settings.dos_positions:
        ours["RETROLIFE_REPORT_VIEWPORT"] = "1"
    if settings.home:
        ours["HOME"] = str(settings.home)
        ours["PYTHONUSERBASE"] = site.getuserbase()  # a program from `pip install --user` must still start
    return inherited | ours | given
