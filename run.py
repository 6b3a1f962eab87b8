#!/usr/bin/env python3
"""Start retrolife from a clone, setting up .venv on first use.

python3 run.py [ARGUMENT...]          the same as `retrolife ARGUMENT...`
python3 run.py --tests [ARGUMENT...]  also install the test tools, then run pytest

On Windows it is `py run.py`, or a double click.
"""

import glob
import io
import os
import signal
import subprocess
import sys
import zlib

HERE = os.path.dirname(os.path.abspath(__file__))
VENV = os.path.join(HERE, ".venv")
PROGRAMS = os.path.join(VENV, "Scripts" if os.name == "nt" else "bin")
OLDEST_PYTHON = (3, 11)
INTERRUPTED = 130


def speaks_russian() -> bool:
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG", "")
    if sys.platform == "win32" and not locale:
        from ctypes import windll

        return bool(windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == 0x19)
    return locale.startswith("ru")


def say(english: str, russian: str) -> None:
    print(russian if speaks_russian() else english, file=sys.stderr, flush=True)


def has_own_window() -> bool:
    """After a double click there is no shell in the console, and it closes when Python ends."""
    if sys.platform != "win32":
        return False
    import ctypes

    kernel, processes = ctypes.WinDLL("kernel32"), (ctypes.c_ulong * 8)()
    count = kernel.GetConsoleProcessList(processes, len(processes))
    names = []
    for process in processes[:count]:
        name = ctypes.create_unicode_buffer(1024)
        handle = kernel.OpenProcess(0x1000, False, process)  # the right to ask its name
        kernel.QueryFullProcessImageNameW(handle, 0, name, ctypes.byref(ctypes.c_ulong(len(name))))
        kernel.CloseHandle(handle)
        names.append(os.path.basename(name.value).lower())
    return bool(names) and all(name.startswith("py") for name in names) and sys.stdin.isatty()


def attempt(command: "list[str]", english: str, russian: str) -> None:
    """Run one step quietly. If it fails, show its last words and the advice, and exit."""
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
        )
        failure = (done.stdout + done.stderr or str(done.returncode)) if done.returncode else ""
    except OSError as error:
        failure = str(error)
    if failure:
        print(*failure.strip().splitlines()[-8:], sep="\n", file=sys.stderr)
        say(english, russian)
        sys.exit(2)


def make_path_relative() -> None:
    """pip names the clone in UTF-8, which Windows Python reads in the ANSI code page."""
    packages = os.path.join(VENV, "Lib", "site-packages")
    for name in glob.glob("*retrolife.pth", root_dir=packages):
        with open(os.path.join(packages, name), "w", encoding="ascii") as file:
            print(os.path.relpath(HERE, packages), file=file)


def set_up(with_tests: bool) -> None:
    """Install, unless the stamp shows that it was done for this folder and these requirements."""
    with open(os.path.join(HERE, "pyproject.toml"), "rb") as project:
        state = zlib.crc32(project.read() + os.fsencode(HERE))
    wanted, with_everything = (os.path.join(VENV, f"{kind}-{state}") for kind in ("ready", "ready-for-tests"))
    python = os.path.join(PROGRAMS, "python.exe" if os.name == "nt" else "python")
    if os.path.exists(python) and (
        os.path.exists(with_everything) or (os.path.exists(wanted) and not with_tests)
    ):
        return
    say(
        f"Setting up {VENV} and installing into it. This happens once and takes a minute.",
        f"Создаётся {VENV}, туда ставятся пакеты. Это нужно один раз и займёт минуту.",
    )
    attempt(
        [sys.executable, "-m", "venv", VENV],
        "Could not make .venv. The folder must be writable; Debian and Ubuntu also need python3-venv.",
        "Не удалось создать .venv. Нужно право записи в папку, а в Debian и Ubuntu ещё и python3-venv.",
    )
    attempt(
        [python, "-m", "pip", "install", "--disable-pip-version-check", "-qe", HERE + "[dev]" * with_tests],
        "Could not install the packages. Check the network; docs/start/install.md has a way without it.",
        "Не удалось установить пакеты. Проверьте сеть; как обойтись без неё - в docs/start/install.md.",
    )
    if sys.platform == "win32":
        make_path_relative()
    # Compiled now, since pupils may not be allowed to write in this folder.
    subprocess.run([python, "-m", "compileall", "-qq", os.path.join(HERE, "retrolife")])
    open(with_everything if with_tests else wanted, "w").close()


def main() -> None:
    if sys.platform == "win32" and isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="replace")  # redirected, it would be ANSI
    if sys.version_info < OLDEST_PYTHON:
        found = sys.version.split()[0]
        say(
            f"retrolife needs Python 3.11 or newer, not {found}.",
            f"Нужен Python 3.11 или новее, а не {found}.",
        )
        sys.exit(2)
    with_tests = sys.argv[1:2] == ["--tests"]
    set_up(with_tests)
    if with_tests:
        os.chdir(HERE)
        command = [os.path.join(PROGRAMS, "pytest"), "-n", "auto", *sys.argv[2:]]
    else:
        command = [os.path.join(PROGRAMS, "retrolife"), *sys.argv[1:]]
    if sys.platform == "win32":  # there, exec hands the console back to the shell at once
        for number in (signal.SIGINT, signal.SIGBREAK):  # both reach the program too, and are its business
            signal.signal(number, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def exit_status() -> "int | str | None":
    try:
        main()
    except KeyboardInterrupt:
        return INTERRUPTED
    except SystemExit as ending:
        return ending.code
    except OSError as error:
        print(error, file=sys.stderr)
    return 2


def leave(status: "int | str | None") -> None:
    if status and has_own_window():  # an error, or the name under which a drawing was rescued
        say("Press Enter to close this window.", "Нажмите Enter, чтобы закрыть окно.")
        sys.stdin.readline()
    sys.exit(status)


if __name__ == "__main__":
    leave(exit_status())
