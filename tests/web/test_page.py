"""The page round the screen. Python takes seconds to start, so most tests share one tab."""

import json
import os
import signal
import time
from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image

from retrolife.assignment.templates import solution
from retrolife.cli.host import Host
from retrolife.cli.main import run_command
from retrolife.dialects.python.dialect import PYTHON
from retrolife.dos.disk import Disk
from retrolife.dos.keyboard import NAMED
from tests.web.browser import PROMPT, Tab, build, profile

MARKUP = "<img src=x onerror=alert(1)>"
BLOCK, BLINKER = b"OO\nOO\n", b"OOO\n"
EDITOR = "F9/M menu"


@pytest.fixture(scope="module")
def classroom(playwright, tmp_path_factory):
    files = {"given.cells": BLINKER, "</script>.txt": b"</script><!--"}
    return build(tmp_path_factory.mktemp("web") / "page.html", "edit", files=files)


@pytest.fixture(scope="module")
def shared_tab(playwright, classroom):
    with profile(playwright, has_touch=True) as context:
        yield Tab(context, classroom)


@pytest.fixture
def tab(shared_tab):
    """In the editor, with an empty disk."""
    shared_tab.page.evaluate("document.querySelector('dialog[open]')?.close()")  # after a failure
    shared_tab.erase()
    shared_tab.sign_in("")
    shared_tab.start("kaleidoscope", "Generation")
    shared_tab.start("edit", EDITOR)
    shared_tab.questions.clear()
    yield shared_tab
    assert not shared_tab.errors


def to_prompt(tab, line):
    tab.press("Ctrl+c")
    tab.command(line)


def on_the_desktop(folder, *arguments):
    assert run_command(list(arguments), Host(Disk(folder), "en")) == 0


def key_is_taken(tab, **event):
    script = """options => !document.getElementById("keyboard").dispatchEvent(
        new KeyboardEvent("keydown", { cancelable: true, ...options }))"""
    return tab.page.evaluate(script, event)


def test_a_run_is_the_same_file_as_on_the_desktop(tab, tmp_path):
    to_prompt(tab, "run r-pentomino")
    tab.sees("LIFE")
    tab.command("patterns")
    on_the_desktop(tmp_path, "run", "r-pentomino")
    assert tab.file("LIFE") == (tmp_path / "LIFE").read_bytes()


def test_a_second_run_keeps_the_first_as_its_backup(tab, tmp_path):
    to_prompt(tab, "run glider")
    tab.command("run blinker")
    tab.command("patterns")
    for shape in ("glider", "blinker"):
        on_the_desktop(tmp_path, "run", shape)
    for name in ("LIFE", "LIFE.BAK"):
        assert tab.file(name) == (tmp_path / name).read_bytes()


def test_keys_have_their_scan_codes_in_any_layout(tab):
    to_prompt(tab, "keys")
    for name in ("F5", "Shift+F2", "Ctrl+Left", "Alt+x", "Insert"):
        tab.press(name)
        tab.sees(name.title())
    assert key_is_taken(tab, key="й", code="KeyQ", altKey=True)
    tab.sees("Alt+Q")
    assert key_is_taken(tab, key="ж", code="Semicolon")
    tab.until("/ж.*166|166.*ж/.test(text)")
    assert key_is_taken(tab, key="@", code="KeyQ", altKey=True, ctrlKey=True)  # AltGr, in a German layout
    tab.until("/@.*64|64.*@/.test(text)")


def test_the_workshops_keys_are_taken_from_the_browser(tab):
    to_prompt(tab, "keys")
    for name in ("F7", "Shift+F7", "F8", "F4", *(f"Ctrl+F{n}" for n in "1234789"), "Alt+F9", "Alt+F5"):
        held, _, key = name.rpartition("+")
        assert key_is_taken(tab, key=key, **({f"{held.lower()}Key": True} if held else {}))
        tab.sees(" ".join([*map(str, bytes(NAMED[name])), name]))
    on_a_mac = ["†", "∫", "˚", "∑", "√", "Dead", "œ", "µ", "∆", "Dead", "¥", "∂"]
    for mark, layout in enumerate(("tbkwvuqmjnyd", "еилцмгйьотнв", on_a_mac)):
        for letter, key in zip("TBKWVUQMJNYD", layout, strict=True):
            assert key_is_taken(tab, key=key, code=f"Key{letter}", altKey=True)
        tab.type(str(mark))
        shown = r"\s+".join([*(rf"0 \d+ Alt\+{letter}" for letter in "TBKWVUQMJNYD"), rf"\d+ {mark}"])
        tab.until("new RegExp(given).test(text)", shown)
    assert key_is_taken(tab, key="Dead", code="KeyN", altKey=True)
    accent = {"text": "~", "selectionStart": 1, "selectionEnd": 1}
    tab.page.context.new_cdp_session(tab.page).send("Input.imeSetComposition", accent)
    tab.press("Ctrl+Shift+Left")
    tab.until("/Alt\\+N\\s+0 115 Ctrl\\+Shift\\+Left/.test(text)")
    assert not tab.page.input_value("#keyboard")


def test_the_browser_keeps_its_shortcuts_and_the_workshop_gets_its_own(tab):
    reload, zoom = {"key": "r", "code": "KeyR"}, {"key": "+", "code": "Equal"}
    assert not key_is_taken(tab, ctrlKey=True, **reload)
    assert not key_is_taken(tab, key="F11")
    assert not key_is_taken(tab, key="ArrowLeft", altKey=True)
    tab.start("workshop", "def near")
    assert not key_is_taken(tab, ctrlKey=True, **zoom)
    assert not key_is_taken(tab, ctrlKey=True, shiftKey=True, key="I", code="KeyI")
    assert tab.text.count("\n") == 24 and not tab.asks_before_closing()
    tab.type("qwz")
    tab.press("Shift+Left", "Shift+Left", "Ctrl+c", "End", "Ctrl+v")
    tab.sees("qwzwz")
    assert tab.asks_before_closing()
    tab.press("F2")
    tab.until("dispatchEvent(new Event('beforeunload', { cancelable: true }))")
    assert key_is_taken(tab, ctrlKey=True, key="д", code="KeyL")
    tab.press("Ctrl+m", "Tab")
    assert tab.page.evaluate("document.activeElement.id") == "hand-in-button"


def test_touch_key_buttons_and_paste_draw(tab):
    tab.page.touchscreen.tap(*tab.place(10, 5))
    tab.sees("10,5  cells 1 ")
    for key in ("Right", "Enter"):
        tab.page.tap(f"#keys [value={key}]")
    tab.sees("11,5  cells 2 ")
    tab.paste("x = 3, y = 3\nbo$2bo$3o!\n")
    tab.until("text.split('*').length - 1 === 7")


def test_the_page_and_the_machine_change_language_together(tab):
    tab.click("#language-button")
    tab.sees("F9/M меню")
    tab.press("F9", "l")
    tab.sees(EDITOR)
    assert tab.page.text_content("#files-button") == "Files"


def test_a_picture_is_saved_through_the_canvas(tab, tmp_path):
    to_prompt(tab, "kaleidoscope --generation 74 --scale 2 -o 74.png")
    name, content = tab.download("#notice-news button:not(.shut)")
    on_the_desktop(tmp_path, "kaleidoscope", "--generation", "74", "--scale", "2", "-o", name)
    with Image.open(BytesIO(content)) as ours, Image.open(tmp_path / "74.png") as pillows:
        assert ours.convert("RGB").tobytes() == pillows.convert("RGB").tobytes()


@pytest.mark.parametrize("line", ["play generator", "kaleidoscope -o a.gif"])
def test_what_cannot_work_is_refused(tab, line):
    to_prompt(tab, line)
    tab.until("/no such command in a browser|a browser has no GIF/.test(text)")


def test_a_program_run_at_the_prompt_has_its_files_and_may_be_redirected(tab):
    program = b"""import pathlib
open('LOG.TXT', 'a').write(input() + str(len(list(pathlib.Path().glob('*.dat')))))
print(open('N.DAT').read() * 100, end=' ')
print(input())"""
    tab.add_files({"a.py": program, "n.dat": b"7", "log.txt": b"-", "in.txt": b"one\r\ntwo"})
    to_prompt(tab, "workshop a.py --run <IN.TXT > out.txt")
    tab.comes_to_store("7" * 100 + " two\n")
    assert (tab.file("log.txt"), tab.file("log.txt.BAK")) == (b"-one1", b"-")
    tab.command("workshop a.py --run")
    tab.until("!text.includes('census')")
    tab.type("typed\n")
    tab.sees("7777")
    tab.press("Ctrl+c")
    tab.comes_to_store("-one1typed1")


def test_a_pascal_program_finds_its_unit_and_its_include(tab):
    unit = b"unit Mine; interface const N = 6; implementation end."
    tab.add_files({"a.pas": b"uses Mine; begin {$I body} end.", "MINE.PAS": unit})
    tab.add_files({"body.pas": b"{$I more.inc}", "More.INC": b"Write('is ', N * 7)"})
    to_prompt(tab, "workshop a.pas --run")
    tab.sees("is 42")


def test_a_dropped_folder_is_brought_in_and_names_stay_text(tab, tmp_path):
    (tmp_path / "set/inner").mkdir(parents=True)
    (tmp_path / "set/inner/block.cells").write_bytes(BLOCK)
    tab.drop(tmp_path / "set")
    tab.click("#notice-news button:not(.shut)")
    tab.sees("cells 4 ")
    tab.add_files({MARKUP: b"text"})
    assert set(tab.files()) == {MARKUP, "</script>.txt", "given.cells", "set/inner/block.cells"}
    assert tab.page.locator("img").count() == 0 and not tab.questions


def test_neither_the_pupils_file_nor_the_teachers_replaces_the_other(tab):
    tab.add_files({"given.cells": b"O\n"})
    tab.add_files({"given.cells": BLOCK})
    found = [tab.file(name) for name in ("given.cells", "given.cells.BAK", "original/given.cells")]
    assert found == [BLOCK, b"O\n", BLINKER]


def test_a_top_bar_button_asks_and_then_offers_the_drawing_back(tab):
    assert not tab.asks_before_closing()
    tab.press("Enter")
    tab.sees("cells 1 ")
    assert tab.asks_before_closing()
    tab.click("#programs [value=lessons]", "#unsaved-dialog .main")
    tab.press("Right", "Enter")
    tab.sees("cells 2 ")
    tab.click("#programs [value=lessons]", "#unsaved-dialog [value=leave]")
    tab.sees("Lessons")
    assert tab.file("RESCUE-1.cells") == b"OO\n"
    assert "retrolife edit" not in tab.notice("rescue")
    tab.take_offer("Open")
    tab.sees("**")


def test_the_next_pupil_is_offered_nothing_of_the_last_ones(tab):
    tab.sign_in("first")
    tab.start("workshop", "def near")
    tab.type("qwz")
    tab.click("#programs [value=edit]", "#unsaved-dialog [value=leave]")
    assert "life-rescue-1.py" in tab.notice("rescue")
    tab.sign_in("second")
    tab.start("workshop", "def near")
    assert not tab.page.locator(".notice").count() and "F6" not in tab.text
    tab.erase()
    tab.sign_in("first")
    tab.start("workshop", "F6 Open draft")
    tab.click_words("Open draft")
    tab.sees("qwz")


def test_a_visitor_who_gives_a_name_takes_the_drawing_along(tab):
    tab.erase()
    tab.sees(EDITOR)
    tab.press("Enter")
    tab.sees("cells 1 ")
    tab.click("#programs [value=lessons]")
    tab.say_name("visitor")
    tab.click("#unsaved-dialog [value=leave]")
    tab.take_offer("Open")
    tab.sees("cells 1 ")
    tab.erase()
    tab.sees("cells 0 ")
    assert "RESCUE-1.cells" not in tab.files()


def test_a_pattern_that_will_not_do_leaves_the_drawing_and_ctrl_z_undoes(tab):
    tab.press("Enter", "Right", "Enter")
    for content, words in ((b"x = 60, y = 1\n60o!", "Wide board"), (b"x = 1, y = 1\n?!", "odd.rle")):
        tab.upload({"odd.rle": content})
        tab.take_offer("Open")
        tab.sees(words)
        tab.press("Escape")
        tab.sees("cells 2 ")
    tab.press("Ctrl+z")
    tab.sees("cells 1 ")


def test_the_prompt_ignores_case_and_has_dir(tab):
    to_prompt(tab, "RUN Given.CELLS -O Mine --LANG EN")
    tab.command("DIR *.CELLS")
    tab.until(r"/given.cells +4\n1 file\n/.test(text)")
    tab.command("VIEW mine")
    tab.sees("Поколение 0")


def test_another_name_after_the_pupil_option_is_asked_about(tab):
    tab.press("Ctrl+c")
    tab.sees(PROMPT)
    tab.page.keyboard.insert_text("lessons --pupil Другой\n")
    assert tab.page.wait_for_selector("#disks-dialog[open] #new-disk").input_value() == "Другой"
    tab.press("Enter")
    tab.sees("Другой  0/33")
    tab.has_disk("Другой")


def test_there_is_one_clipboard(tab):
    system = "navigator.clipboard.readText()"
    tab.add_files({"life.py": b"cut = 1\ndef near(i, j, gen):\n    while True: pass\n"})
    tab.start("workshop", "def near")
    tab.paste("old")
    tab.press("Ctrl+z", "Ctrl+Home", "Ctrl+x", "Ctrl+v", "Up", "Ctrl+x")  # faster than the system's clipboard
    tab.until("!text.includes('cut = 1')")
    tab.files()
    tab.press("Ctrl+v")
    tab.sees("cut = 1")
    assert tab.page.evaluate(system) == "cut = 1\n" and "old" not in tab.text
    tab.page.evaluate("navigator.clipboard.writeText('newer')")
    tab.press("F9")
    tab.sees("Checking near")
    tab.press("Ctrl+c")
    tab.sees("The check was stopped")
    tab.press("Ctrl+v")
    tab.sees("newer")


@pytest.mark.posix
def test_a_pause_of_the_tab_is_no_endless_loop(tab):
    """The first step is right, and its first call lasts until just after the pause."""
    first = solution(PYTHON, "en").partition("def empty_line")[0].replace("def near", "def right")
    slow = """
import js, time
paused = []
def near(i, j, gen):
    if not paused:
        js.console.info("waiting")
        began = time.monotonic()
        while time.monotonic() < began + 8.5:
            pass
        paused.append(True)
    return right(i, j, gen)
"""
    tab.add_files({"life.py": (first + slow).encode()})
    tab.start("workshop", "def near")
    with tab.page.expect_console_message(lambda said: said.text == "waiting"):
        tab.press("F9")
    processes = tab.page.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    renderers = [each["id"] for each in processes["processInfo"] if each["type"] == "renderer"]
    for renderer in renderers:
        os.kill(renderer, signal.SIGSTOP)
    time.sleep(8)
    for renderer in renderers:
        os.kill(renderer, signal.SIGCONT)
    tab.until("/[√!]near/.test(text)")
    assert "√near" in tab.text


def test_an_endless_loop_is_stopped_and_the_work_is_handed_in(tab):
    source = solution(PYTHON, "en").partition("def empty_line")[0] + "print('looping')\n"
    tab.add_files({"life.py": (source + "if __name__ == '__main__':\n    while True: pass\n").encode()})
    tab.start("workshop", "def near")
    tab.press("Ctrl+r")
    tab.until("text.startsWith('looping')")
    tab.press("Ctrl+c")
    tab.sees("stopped with Ctrl+C")
    tab.press("F9")
    tab.sees("Right: near")

    tab.click("#hand-in-button")
    tab.page.fill("#pupil", " Ученик  1/2 ")
    name, content = tab.download("#hand-in-form button")
    with ZipFile(BytesIO(content)) as archive:
        (mark,) = [json.loads(archive.read(each)) for each in archive.namelist() if each.startswith("marks/")]
        assert archive.read("life.py").decode().startswith(source)
    assert (name, mark["question"]) == ("Ученик 1_2.zip", "near")


def test_the_debugger_steps_both_ways_pauses_a_loop_and_keeps_its_file(tab):
    program = b"""chain = None
for n in range(600):
    chain = [n, chain]
open('log.txt', 'w').write(str(n))
print('looping')
while True: n += 1
"""
    tab.add_files({"life.py": program})
    tab.start("workshop", "chain")
    tab.press("Down", "Down", "Down", "Ctrl+F8", "Ctrl+r")
    tab.sees("chain: [599, [598,")
    tab.press("Shift+F7", "Shift+F7")
    tab.sees("chain: [598, [597,")
    tab.press("Ctrl+r", "Ctrl+r")
    tab.until("text.startsWith('looping')")
    tab.press("Ctrl+c")
    tab.sees("Paused")
    tab.press("Alt+q")
    tab.sees("Debugging has ended")
    assert tab.file("log.txt") == b"599"


def test_a_loop_in_a_step_is_found_by_its_line(tab):
    slow = "def one():\n    for _ in range(50):\n        pass\n\n"
    tab.add_files({"loop.py": f"{slow}def near(i, j, gen):\n    while True: one()\n".encode()})
    to_prompt(tab, "workshop loop.py --check")
    tab.sees("ran too long")
    assert "loop.py:6" in tab.text


def test_a_list_without_end_meets_the_memory_limit(tab):
    tab.add_files({"greedy.py": b"def near(i, j, gen):\n    return [bytes(10**8) for _ in range(7)]\n"})
    to_prompt(tab, "workshop greedy.py --check")
    tab.sees("used up its memory")


def test_the_policy_forbids_requests_from_the_page_and_its_workers(tab):
    """Offline, a request fails anyway; so this asks for a data: address, which needs no network."""
    script = """() => {
        const request = new XMLHttpRequest();
        request.open("GET", "data:,x");
        return new Promise((resolve) => (request.onloadend = () => resolve(request.status), request.send()));
    }"""
    assert [tab.page.evaluate(script), tab.page.workers[0].evaluate(script)] == [0, 0]
    assert tab.page.context.new_page().evaluate(script) == 200
    tab.page.bring_to_front()
    tab.errors.clear()


def test_a_full_storage_is_told_at_once_and_the_file_is_stored_later(tab):
    tab.page.evaluate("""() => {
        const { put } = IDBObjectStore.prototype;
        window.mend = () => (IDBObjectStore.prototype.put = put);
        IDBObjectStore.prototype.put = function () { this.transaction.abort(); };
    }""")
    to_prompt(tab, "run glider")
    _, content = tab.download("#notice-full button:not(.shut)")
    assert "LIFE" in ZipFile(BytesIO(content)).namelist()
    assert "LIFE is not stored" in tab.page.text_content("#notice-full")
    assert tab.asks_before_closing()
    tab.page.evaluate("void mend()")
    tab.add_files({"block.cells": BLOCK})
    tab.page.wait_for_selector("#notice-full", state="detached")
    assert not tab.asks_before_closing()


def test_disks_outlast_the_browser_and_two_tabs_lose_nothing(playwright, classroom, tmp_path):
    with profile(playwright, tmp_path) as context:
        one, other = Tab(context, classroom, waits=False), Tab(context, classroom)
        for tab, content in ((one, BLOCK), (other, BLINKER)):
            tab.sees(EDITOR)
            tab.page.evaluate("addEventListener('focus', (event) => event.stopImmediatePropagation(), true)")
            tab.add_files({"mine.cells": content})
        assert "mine (2).cells" in other.page.text_content("#notice-tabs")
        one.click("#disks-button", "#take-recent")
        one.say_name(MARKUP)
        one.has_disk(MARKUP)
        one.add_files({"own.cells": BLOCK})
    with profile(playwright, tmp_path) as context:
        tab = Tab(context, classroom)
        assert (tab.file("mine.cells"), tab.file("mine (2).cells")) == (BLINKER, BLOCK)
        assert "own.cells" not in tab.files()
        tab.click("#disks-button", "#disk-list button")
        tab.has_disk(MARKUP)
        assert "mine.cells" not in tab.files()
        tab.sees(EDITOR)
        to_prompt(tab, "edit own.cells")
        tab.sees("cells 4 ")


def test_an_exported_run_opens_in_the_viewer(playwright, tmp_path):
    on_the_desktop(tmp_path, "run", "glider", "-o", "GLIDER")
    on_the_desktop(tmp_path, "export", "GLIDER", "-o", "run.html")
    with profile(playwright, locale="ru-RU") as context:
        tab = Tab(context, tmp_path / "run.html")
        tab.sees("GLIDER")
        assert PROMPT not in tab.text and tab.page.text_content("#files-button") == "Файлы"
        assert not tab.page.is_visible("#hand-in-button")
        assert tab.page.evaluate("indexedDB.databases()") == []


@pytest.mark.parametrize(
    ("damage", "selector", "words"),
    [
        ("delete WebAssembly.Suspending", "#unsupported", "Edge 137, Firefox 153, Safari 27"),
        ("indexedDB.open = () => { throw new DOMException() }", "#notice-storage", "Download your work"),
        (None, "#notice-machine", "cut short"),
    ],
)
def test_a_page_that_cannot_work_says_why(shared_tab, classroom, tmp_path, damage, selector, words):
    path = tmp_path / "page.html"
    path.write_bytes(classroom.read_bytes()[: None if damage else 2_000_000])
    page = shared_tab.page.context.new_page()
    page.add_init_script(damage or "0")
    page.goto(path.as_uri())
    assert words in page.wait_for_selector(selector).inner_text()
    page.close()
