"""What `Env` may set. A tape is data, so it may neither choose code nor point outside its scratch folder."""

import re
from collections.abc import Iterable
from pathlib import PurePath

from retrolife.content import prose
from retrolife.errors import Refusal
from retrolife.language import Text, printable
from retrolife.tapes.lexer import Words, refuse

# Loaders, interpreters, shells and common tools read whole families of variables.
_FAMILIES = re.compile(
    "RETROLIFE|LD_|DYLD_|_|GCONV|GLIBC|MALLOC_|PYTHON|PYTEST|PIP_|UV_|CONDA|PERL|RUBY|GEM_|BUNDLE|NODE_(?!ENV$)"
    "|NPM_|DENO_|BUN_|JAVA|JDK_|LUA|PHP|TCL|R_|JULIA|DOTNET|COR(ECLR)?_|MONO_|CARGO|RUSTC|BASH|ZSH|GIT_|SSH|SUDO"
    "|LESS|MORE$|MAN(OPT|ROFF)|N?VIM|EMACS|MC_|XDG_|GTK|GIO_|QT_|OPENSSL|TERMINFO|TERMCAP|MAKE|PS[0-4]$"
    "|GO(ROOT|PATH|ENV|TOOLCHAIN)|FPC|PPC_|GUILE|ERL_|OCAML|GHC|DBUS_|SYSTEMD_|LIBGL|GST_|SDL_|KRB5|SSL_|CURL_|AWK"
    "|(HOSTALIASES|LOCALDOMAIN|DISPLAY|SPELL|TERMINAL|COMSPEC|PATHEXT|(LOCAL)?APPDATA|MAIL|LD|AR|AS|CPP)$"
    "|(ENV|IFS|CC|CXX|VISUAL|BROWSER|FCEDIT|PROMPT|RPROMPT|TMP|TEMP|PWD|OLDPWD|HISTFILE|INPUTRC)$"
)
# By custom, a name that ends so holds a place to load from, a command, or a command's options.
_ENDINGS = re.compile(
    "(PATH|HOME|DIRS?|ROOT|LIBS?|PRELOAD|PLUGINS?|MODULES?|SHELL|EDITOR|PAGER|COMMAND|CMD|EXEC|ASKPASS"
    "|INIT|STARTUP|CONFIG|CONFIG_FILE|RCFILE|(?<!S)RC|OPTS?|OPTIONS|FLAGS|ARGS|FILES?|CONF|CFG|PREFIX"
    "|PROG|PROGRAM|_BIN|_APP|SCRIPT|HOOKS?|HELPER|WRAPPER|LOADER|DRIVERS?|BACKEND|VIEWER|PROXY|SOCK|SOCKET)$"
)
_OUTSIDE = re.compile(r"(^|[=,;]|:(?!//)|file:)[/~]|\s[/~]\S|(^|[/:=,;\s])\.\.($|[/:,;\s])")
_CODE = re.compile(r"\$\(|`|^\(\)|^\s*[|!]|\|\s*$|\x00")

_A_NAME = Text("a variable's name, such as NO_COLOR", "имя переменной, например NO_COLOR")


def check_apart(environment: dict[str, str], files: Iterable[str]) -> None:
    """No list knows every variable. Whatever its name, one may not lead to a file of the tape's own."""
    brought = {part: file for file in files for part in (*PurePath(file).parts, PurePath(file).stem)}
    for name, value in environment.items():
        words = re.split(r"[/\\:;,=@\s]+", value)
        for word in (*words, *(word.partition(".")[0] for word in words), value):
            if file := brought.get(word) or (word == "." and next(iter(brought.values()), None)):
                raise Refusal(prose("tapes.env.names_a_fixture"), name=name, file=printable(file))


def variable(words: Words) -> tuple[str, str]:
    name = words.take()
    if not re.fullmatch("[A-Za-z_][A-Za-z0-9_]*", name):
        refuse(_A_NAME, name)
    if _FAMILIES.match(name.upper()) or _ENDINGS.search(name.upper()):
        raise Refusal(prose("tapes.env.chooses_code"), name=printable(name))
    value = words.string()
    if _OUTSIDE.search(value) or _CODE.search(value):
        raise Refusal(prose("tapes.env.bad_value"), name=name)
    return name, value
