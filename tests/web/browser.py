"""Opening a built page in Chromium, from file:// and offline, and using it as a person would."""

import re
import shutil
from base64 import b64decode
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from retrolife.dos.events import Mouse, Paste
from retrolife.dos.keyboard import Key
from retrolife.web import runtime
from retrolife.web.document import PageSettings, page
from retrolife.web.python_code import python_code

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PATIENCE = 60_000  # ms; only a failure waits so long
PROMPT = "C:\\>"

RUNTIME = runtime.cached()  # before any test has changed the environment
_ARROWS = re.compile(r"(?<!Page)(Up|Down|Left|Right)$")
# The canvas holds the picture magnified a whole number of times.
_CANVAS_AS_PNG = """([width, height]) => {
    const small = Object.assign(document.createElement("canvas"), { width, height });
    const display = document.getElementById("display");
    if (display.width % width || display.height % height) return "";
    const context = Object.assign(small.getContext("2d"), { imageSmoothingEnabled: false });
    context.drawImage(display, 0, 0, width, height);
    return small.toDataURL().split(",")[1];
}"""

_STORED = """async () => {
    const answerTo = (asked) => new Promise((resolve) => (asked.onsuccess = () => resolve(asked.result)));
    const database = await answerTo(indexedDB.open("retrolife"));
    const files = await answerTo(database.transaction("files").objectStore("files").getAll());
    return files.map(({ disk, path, content }) => [disk, path, new TextDecoder().decode(content)]);
}"""


def what_is_missing():
    if not CHROMIUM:
        return "needs Chromium"
    return None if RUNTIME else "needs Pyodide in the cache: run `retrolife web` once"


@cache
def _code():
    return python_code(RUNTIME)


def build(path, *command, **settings):
    path.write_bytes(page(PageSettings(command, **{"language": "en", **settings}), RUNTIME, _code()))
    return path


@contextmanager
def profile(playwright, folder=None, **options):
    """A browser whose storage is in `folder`."""
    options = {"viewport": {"width": 800, "height": 560}, "reduced_motion": "reduce", **options}
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        context = playwright.chromium.launch_persistent_context(
            folder or scratch, executable_path=CHROMIUM, offline=True, **options
        )
        context.set_default_timeout(PATIENCE)
        try:
            yield context
        finally:
            context.close()


@contextmanager
def visit(playwright, path, folder):
    """A browser is started on the storage in `folder`, and closed with no warning to the page."""
    with profile(playwright, folder) as context:
        tab = Tab(context, path)
        yield tab
        assert not tab.errors
        tab.page.wait_for_timeout(200)  # a person is slower than the storage


class Tab:
    def __init__(self, context, path, waits=True):
        self.page = context.new_page()
        self.errors, self.requests, self.questions = [], [], []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._hear)
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("dialog", lambda dialog: (self.questions.append(dialog.type), dialog.accept()))
        self.page.goto(path if isinstance(path, str) else path.as_uri())
        if waits:
            self.page.wait_for_selector(".running")

    def _hear(self, said):
        if said.type == "error" or said.text.startswith("Traceback"):
            self.errors.append(said.text)

    @property
    def text(self):
        return self.page.text_content("#screen")

    def until(self, condition, argument=None, timeout=PATIENCE):
        """`condition` is JavaScript about `text`, the screen's, and `given`."""
        script = (
            f"given => {{ const text = document.getElementById('screen').textContent; return {condition}; }}"
        )
        for _ in range(timeout // 20):  # wait_for_function needs eval, which the page's policy forbids
            if self.page.evaluate(script, argument):
                return
            self.page.wait_for_timeout(20)
        raise AssertionError(f"never {condition}, given\n{argument}\nThe screen:\n{self.text}\n{self.errors}")

    def sees(self, words):
        self.until("text.includes(given)", words)

    def press(self, *names):
        for name in names:
            self.page.keyboard.press(_ARROWS.sub(r"Arrow\1", name).replace("Ctrl+", "Control+"))

    def type(self, text):
        self.page.keyboard.type(text)

    def start(self, program, first_words):
        self.click(f"#programs [value={program}]")
        self.sees(first_words)

    def say_name(self, name):
        """Answer the question who is there. No name chooses the common disk."""
        self.page.wait_for_selector("#disks-dialog[open]")
        if name:
            self.page.fill("#new-disk", name)
            self.press("Enter")
        else:
            self.click('#disk-list [value=""]')

    def has_disk(self, name):
        titles = [name] if name else ["Common disk", "Общий диск"]
        self.until("given.includes(document.getElementById('disk-name').textContent)", titles)
        self.until("!document.getElementById('machine').ariaBusy")

    def sign_in(self, name):
        self.click("#disks-button")
        self.say_name(name)
        self.has_disk(name)

    def notice(self, topic=""):
        return self.page.wait_for_selector(f'.notice[id^="notice-{topic}"] p').text_content()

    def take_offer(self, label):
        self.click(f'.notice button:text-is("{label}")')

    def hand_in(self):
        self.click("#hand-in-button")
        zipped = self.download("#hand-in-form button")
        self.page.wait_for_selector("#keyboard:focus", state="attached")
        return zipped

    def upload(self, files):
        chosen = [{"name": name, "mimeType": "text/plain", "buffer": each} for name, each in files.items()]
        self.page.set_input_files("#chosen-files", chosen)

    def drop(self, path):
        data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
        devtools = self.page.context.new_cdp_session(self.page)
        for stage in ("dragEnter", "dragOver", "drop"):
            devtools.send("Input.dispatchDragEvent", {"type": stage, "x": 300, "y": 300, "data": data})

    def desk_is(self, state, timeout=5 * PATIENCE):
        wanted = f'#desk-dialog[open][data-state="{state}"]'
        self.page.wait_for_selector(f"{wanted}, #desk-trouble:not([hidden])", timeout=timeout)
        assert self.page.locator(wanted).count(), self.page.text_content("#desk-trouble")

    def report(self, form):
        """From the desk. JSON has no button, so it borrows one."""
        button = self.page.locator("#desk-reports button").last
        button.evaluate("(button, form) => (button.value = form)", "json" if form == "json" else "csv")
        return self.download(f"#desk-reports [value={form}]")[1]

    def click_words(self, words):
        """On an 80-column screen."""
        row, line = next((n, line) for n, line in enumerate(self.text.split("\n"), 1) if words in line)
        self.page.mouse.click(*self.place(line.index(words) + len(words), row, 80))

    def command(self, line):
        """Type it at the DOS prompt, and wait for its first screen or line."""
        self.until("text.trimEnd().endsWith(given)", PROMPT)
        self.page.keyboard.insert_text(line)
        self.until("text.trimEnd().endsWith(given)", line)
        self.press("Enter")
        self.until("!text.trimEnd().endsWith(given)", line)

    def paste(self, text):
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.press("Ctrl+v")

    def place(self, column, row, columns=40):
        """Of a cell's middle in the window."""
        box, rows = self.page.locator("#display").bounding_box(), self.text.count("\n") + 1
        return box["x"] + (column - 0.5) * box["width"] / columns, box["y"] + (row - 0.5) * box[
            "height"
        ] / rows

    def send(self, item, columns):
        """A tape's input."""
        if isinstance(item, Key):
            self.type(item.character) if item.character else self.press(item.name)
        elif isinstance(item, Paste):
            self.paste(item.text)
        elif isinstance(item, Mouse):
            mouse = self.page.mouse
            mouse.move(*self.place(item.column, item.row, columns))
            if item.action.startswith("wheel"):
                mouse.wheel(0, -100 if item.action == "wheel-up" else 100)
            elif item.action != "drag":
                mouse.down() if item.action == "press" else mouse.up()

    def shows_picture(self, picture):
        found = self.page.evaluate(_CANVAS_AS_PNG, picture.size)
        return bool(found) and _colours(Image.open(BytesIO(b64decode(found)))) == _colours(picture)

    def comes_to_show(self, picture):
        """The colours or the cursor may change after the text has."""
        for _ in range(100):
            if self.shows_picture(picture):
                return True
            self.page.wait_for_timeout(100)
        return False

    def click(self, *selectors):
        for selector in selectors:
            self.page.click(selector)

    def download(self, selector):
        with self.page.expect_download() as coming:
            self.click(selector)
        return coming.value.suggested_filename, Path(coming.value.path()).read_bytes()

    def close_dialog(self):
        self.press("Escape")
        self.page.wait_for_selector("#keyboard:focus", state="attached")

    def files(self):
        self.click("#files-button")
        names = self.page.locator("#file-list .name").all_text_contents()
        self.close_dialog()
        return names

    def file(self, name):
        self.click("#files-button")
        _, content = self.download(f'#file-list li:has(.name:text-is("{name}")) button:nth-of-type(2)')
        self.close_dialog()
        return content

    def add_files(self, files):
        self.upload(files)
        self.click("#notice-news .shut")

    def erase(self):
        """This also starts the page's command again."""
        self.page.dispatch_event("#erase", "click")
        self.until("!document.getElementById('machine').ariaBusy")

    def stored(self):
        """The browser's storage, as {disk: {path: text}}."""
        disks = {}
        for disk, path, text in self.page.evaluate(_STORED):
            disks.setdefault(disk, {})[path] = text
        return disks

    def comes_to_store(self, words):
        for _ in range(PATIENCE // 100):
            if any(words in text for files in self.stored().values() for text in files.values()):
                return
            self.page.wait_for_timeout(100)
        raise AssertionError(f"never stored {words}")

    def asks_before_closing(self):
        return not self.page.evaluate("dispatchEvent(new Event('beforeunload', { cancelable: true }))")


def _colours(image):
    return image.convert("RGB").tobytes()
