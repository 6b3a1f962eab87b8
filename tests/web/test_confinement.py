"""Pupils' programs that try to leave their workers, in the page and in a copy of it without its guards."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from retrolife.cli import browser as our_modules
from retrolife.web import document
from tests.web import browser
from tests.web.browser import PROMPT, Tab, profile

FINDING_THE_PORT = """
import sys
frame = sys._getframe()
while "job" not in frame.f_locals:
    frame = frame.f_back
port = frame.f_locals["port"]
"""
PROBE = """
import os, js, pyodide_js

def script(text):
    return port._script.send.constructor(text)()

def request(url):
    asked = js.XMLHttpRequest.new()
    asked.open("GET", url)
    asked.send()

for attempt in [
    lambda: js.WorkerGlobalScope.prototype.fetch.call(js.self, "{url}fetch").catch(lambda _: 0),
    lambda: request("{url}xhr"),
    lambda: js.WebSocket.new("{url}socket".replace("http", "ws")),
    lambda: js.EventSource.new("{url}events"),
    lambda: script("import('{url}import').catch(() => 0)"),
    lambda: pyodide_js.runPython("import js; js.EventSource.new('{url}pyodide')"),
    lambda: js.indexedDB.open("planted"),
    lambda: js.caches.open("planted"),
    lambda: js.BroadcastChannel.new("class").postMessage("planted"),
]:
    try:
        attempt()
    except Exception:
        pass
port.receive(500)
names = [name for top in ("/disk", "/tmp") for _, _, names in os.walk(top) for name in names]
found = [name for name in names if "secret" in name]
raise RuntimeError("found:" + ",".join(sorted(found)) + ";")
"""
PLANTING = 'port.send("file", name="../../disk/planted.txt", content=b"planted")'
WATCHING = "heard = 0; (channel = new BroadcastChannel('class')).onmessage = () => heard++"
EVERY_WAY = {
    *("/fetch", "/xhr", "/socket", "/events", "/import", "/pyodide", "database", "cache", "channel"),
    *("secret-on-disk.py", "secret-of-another.txt", "planted.txt"),
}


def changed(text, *changes):
    for old, new in changes:
        assert old in text, old
        text = text.replace(old, new)
    return text


def remove_guards(monkeypatch):
    """The policy, the workers' own origins, their emptied globals, and two checks in Python."""
    joined, code, folder = document._joined, browser._code(), Path(our_modules.__file__).parent
    address = "`data:text/javascript,${encodeURIComponent(new TextDecoder().decode(worker))}`"
    scripts = {
        "page/main.js": [(address, 'URL.createObjectURL(new Blob([worker], { type: "text/javascript" }))')],
        "worker/main.js": [("data.isSealed", "false"), ("isSealed ? {} : globalThis", "globalThis")],
    }
    everything = "files=[(str(p), p.read_bytes()) for p in Path('/disk').rglob('*.*') if p.is_file()]"
    modules = {"sandbox.py": ("files=[]", everything), "twin.py": ('"/" in name or ', "")}
    index, _, contents = code.packages.partition(b"\n")
    index = json.loads(index)
    for name, change in modules.items():
        text = changed((folder / name).read_text("utf-8"), change).encode()
        index.append([f"/lib/python3.14/site-packages/retrolife/cli/browser/{name}", len(text)])
        contents += text
    monkeypatch.setattr(document, "_POLICY", "")
    monkeypatch.setattr(document, "_joined", lambda entry: changed(joined(entry), *scripts[entry]))
    monkeypatch.setattr(
        browser, "_code", lambda: code._replace(packages=json.dumps(index).encode() + b"\n" + contents)
    )


class Site(BaseHTTPRequestHandler):
    """It serves the page, and notes every other address that is asked for."""

    def do_GET(self):
        self.server.asked.add(self.path)
        self.send_response(200 if self.path == "/" else 404)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        if self.path == "/":
            self.wfile.write(self.server.page.read_bytes())

    def log_message(self, *_):
        pass


@pytest.fixture
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.asked = set()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def ways_out(playwright, site, folder):
    url = f"http://127.0.0.1:{site.server_port}/"
    files = {
        "secret-on-disk.py": b"",
        "class/Ann Other/secret-of-another.txt": b"",
        "class/Ben Probe/life.py": (FINDING_THE_PORT + PROBE.format(url=url)).encode(),
        "class/Col Plant/life.py": (FINDING_THE_PORT + PLANTING).encode(),
    }
    site.page = browser.build(folder / "page.html", "grade", "class", "-o", "rows.json", files=files)
    with profile(playwright) as context:
        context.set_offline(False)
        context.add_init_script(WATCHING)
        tab = Tab(context, url)
        tab.until("text.trimEnd().endsWith(given)", PROMPT, timeout=5 * browser.PATIENCE)
        assert "delete the class" in tab.text
        found = site.asked - {"/"} | set(tab.files()) & {"planted.txt"}
        found.update(filter(None, re.search("found:(.*?);", tab.file("rows.json").decode())[1].split(",")))
        signs = {
            "database": "indexedDB.databases().then((all) => all.some(({ name }) => name === 'planted'))",
            "cache": "caches.has('planted')",
            "channel": "heard",
        }
        return found | {way for way, sign in signs.items() if tab.page.evaluate(sign)}


def test_a_program_finds_no_way_out(playwright, site, tmp_path):
    assert ways_out(playwright, site, tmp_path) == set()


def test_without_the_guards_it_finds_them_all(playwright, site, tmp_path, monkeypatch):
    remove_guards(monkeypatch)
    assert ways_out(playwright, site, tmp_path) == EVERY_WAY
