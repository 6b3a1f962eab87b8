"""`retrolife web` and `export -o run.html`, with a small stand-in for Pyodide and no network."""

import gzip
import json
import re
import shutil
import tarfile
import threading
from base64 import b64decode
from collections import Counter
from functools import partial
from hashlib import sha256
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from zipfile import ZipFile

import pytest

from retrolife.cli.host import Host
from retrolife.cli.main import run_command
from retrolife.content import load
from retrolife.dos.disk import Disk
from retrolife.web import runtime

WEB = Path(runtime.__file__).parent


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def package(tmp_path, monkeypatch):
    """The stand-in's folder. jsDelivr is a local server of `served`, and there is no npm or Node.js."""
    folder = tmp_path / "package"
    for each in (folder, tmp_path / "served", tmp_path / "bin", tmp_path / "work"):
        each.mkdir()
    for name in runtime.HASHES:
        (folder / name).write_text(json.dumps({"info": name}))
    ZipFile(folder / "python_stdlib.zip", "w").close()
    hashes = {name: sha256((folder / name).read_bytes()).hexdigest() for name in runtime.HASHES}
    with tarfile.open(tmp_path / "pyodide.tgz", "w:gz") as archive:
        archive.add(folder, "package")
    monkeypatch.setattr(runtime, "HASHES", hashes)
    monkeypatch.setenv("RETROLIFE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.chdir(tmp_path / "work")
    with HTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=tmp_path / "served")) as server:
        monkeypatch.setattr(runtime, "JSDELIVR", f"http://127.0.0.1:{server.server_port}/")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield folder
        server.shutdown()


def retrolife(*arguments):
    return run_command(list(map(str, arguments)), Host(Disk(), "en"))


def inside(element, page="retrolife.html"):
    return re.search(f'id="{element}">(.*?)</script>', Path(page).read_text("utf-8"), re.DOTALL)[1]


def part(name):
    return gzip.decompress(b64decode(inside(f"part-{name}")))


@pytest.mark.parametrize("given", ["package", "pyodide.tgz", "."])
def test_a_runtime_that_is_given_is_cached(package, given):
    assert retrolife("web", "--pyodide", package.parent / given) == 0
    assert part("wasm") == (package / "pyodide.asm.wasm").read_bytes()
    first = Path("retrolife.html").read_bytes()
    assert retrolife("web") == 0
    assert Path("retrolife.html").read_bytes() == first


@pytest.mark.posix  # the stand-in for npm is a shell script
def test_npm_is_asked_first(tmp_path, capsys):
    npm = tmp_path / "bin/npm"
    copy = f"/bin/cp {tmp_path}/pyodide.tgz pyodide-{runtime.VERSION}.tgz"
    npm.write_text(f'#!/bin/sh\n[ "$1 $2" = "pack pyodide@{runtime.VERSION}" ] && {copy}\n')
    npm.chmod(0o755)
    assert retrolife("web") == 0
    assert "jsDelivr" not in capsys.readouterr().err


def test_jsdelivr_is_next_and_replaces_a_damaged_cache(package, tmp_path, capsys):
    shutil.copytree(package, tmp_path / "served", dirs_exist_ok=True)
    shutil.copytree(package, runtime.cache_folder())
    (runtime.cache_folder() / "pyodide.mjs").write_text("damaged")
    assert retrolife("web") == 0
    said = capsys.readouterr().err
    assert "from jsDelivr" in said and "Node.js" in said
    assert runtime.cached()


def test_a_file_that_differs_is_never_used(package, tmp_path, capsys):
    (package / "pyodide.asm.mjs").write_text("other")
    shutil.copytree(package, tmp_path / "served", dirs_exist_ok=True)
    assert retrolife("web") == retrolife("web", "--pyodide", package) == 2
    assert capsys.readouterr().err.count("pyodide.asm.mjs is damaged or of another version") == 2
    assert not runtime.cache_folder().exists() and not Path("retrolife.html").exists()


def test_with_no_source_it_says_what_to_do(capsys):
    assert retrolife("web") == 2
    said = capsys.readouterr().err
    assert all(
        words in said for words in ("npm: it is not installed", "jsDelivr: HTTP Error 404", "--pyodide")
    )


@pytest.mark.parametrize(
    ("kept", "cause"), [(None, "No such file"), (0, "a whole .tgz"), (200, "a whole .tgz")]
)
def test_a_path_that_is_no_runtime(tmp_path, capsys, kept, cause):
    if kept is not None:
        Path("cut.tgz").write_bytes((tmp_path / "pyodide.tgz").read_bytes()[:kept])
    assert retrolife("web", "--pyodide", "cut.tgz") == 2
    assert cause in capsys.readouterr().err


def test_a_page_for_one_lesson(package):
    Path("set/.git").mkdir(parents=True)
    for name in ("gun.rle", "set/one.cells", "set/.git/config"):
        Path(name).write_text(name)
    lesson = ("--lang", "ru", "--start", "retrolife lessons task-3 --pupil '</script>'", "gun.rle", "set")
    assert retrolife("web", "--pyodide", package, *lesson) == 0
    settings = json.loads(inside("settings"))
    assert (settings["language"], settings["command"]) == (
        "ru",
        ["lessons", "task-3", "--pupil", "</script>"],
    )
    files = {name: b64decode(content).decode() for name, content in settings["files"]}
    assert files == {"gun.rle": "gun.rle", "set/one.cells": "set/one.cells"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["web", "--start", "play generator"], "no such command in a browser"),
        (["web", "--start", "workshop --check --watch"], "has no GIF"),
        (["web", "--start", "edit --bored"], "No such option"),
        (["web", "--start", "edit 'open"], "not closed"),
        (["web", "--start", "edit no-such-shape"], "no-such-shape"),
        (["web", "--start", "view LIFE"], "LIFE"),
        (["web", "--start", "lessons task-99"], "task-99"),
        (["web", "absent"], "absent: cannot be read"),
        (["web", "LIFE", "./LIFE"], "two files would have this name"),
        (["web", "-o", "LIFE", "LIFE"], "is also the input"),
        (["web", "-o", "index.html"], "is left alone"),
        (["export", "index.html", "-o", "run.html"], "index.html"),
        (["export", "LIFE", "-o", "run.html", "--to", "3"], "only --board applies"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_lost(package, capsys, arguments, cause):
    retrolife("run", "glider")
    Path("index.html").write_text("the school's own page")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert retrolife(*arguments, "--pyodide", package) == 2
    assert cause in capsys.readouterr().err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_an_exported_run_is_carried_whole(package):
    retrolife("run", "glider", "--board", "60x60", "-o", "a&b")
    assert retrolife("export", "a&b", "--board", "60x60", "-o", "run.html", "--pyodide", package) == 0
    settings = json.loads(inside("settings", "run.html"))
    assert settings["command"] == ["view", "--board", "60x60", "--", "a&b"]
    assert b64decode(dict(settings["files"])["a&b"]) == Path("a&b").read_bytes()
    assert "<title>a&amp;b - retrolife</title>" in Path("run.html").read_text("utf-8")


def test_the_page_carries_click_the_font_and_the_notices(package):
    retrolife("web", "--pyodide", package)
    index = part("packages").partition(b"\n")[0].decode()
    assert "/click/core.py" in index and "/retrolife/dos/vga866.bin" in index
    page = Path("retrolife.html").read_text("utf-8")
    for owner in ("Mozilla Public License", "Python Software Foundation", "Pallets", "Bolkhovityanov"):
        assert owner in page


@pytest.mark.parametrize("folder", ["page", "worker"])
def test_scripts_that_are_joined_have_no_name_in_common(folder):
    text = "".join(path.read_text("utf-8") for path in (WEB / folder).rglob("*.js"))
    names = Counter(re.findall(r"(?m)^(?:export )?(?:async )?(?:const|let|class|function\*?) (\w+)", text))
    assert names.most_common(1)[0][1] == 1, names.most_common(3)


def test_the_pages_words_are_all_there_and_all_used():
    scripts = "".join(path.read_text("utf-8") for path in (WEB / "page").rglob("*.js"))
    markup = (WEB / "page.html").read_text("utf-8")
    asked = {*re.findall(r'\bsay\("(\w+)"', scripts), *re.findall(r'data-(?:say|label)="(\w+)"', markup)}
    assert not asked - set(load("page"))
    assert not [name for name in set(load("page")) - asked if f'"{name}"' not in scripts]
