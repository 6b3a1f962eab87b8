"""A damaged tape is refused, fails or passes, and never crashes. FUZZ_ROUNDS=40000 runs for minutes."""

import os
import shutil
from random import Random

from retrolife.errors import Refusal
from tests.gallery import SCREENS, tapes
from tests.tapes.playing import played

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "100"))
WORDS = (
    *("0", "1", "255", "1000", "1x1", "1000x1000", "39x11", "1m", "0ms", "..", "/", "-", "--pure", "-o"),
    *('"', '"\\u001b[2J"', '"\\u0000"', "/(a*)*b/", "/[/", "\0", "\x1b"),
    *("я", "😀", "@", "#", "LIFE", "a.gif"),
)
LINES = (
    *("Resize 1x1", "Resize 300x100", "Click 1000 1000", "Drag 1 1 90 60", "Scan 255", "Ctrl+C", "Ctrl+Z"),
    *("Output a.cast", "Screenshot a.txt", "Screenshot a.png", "Hide", "Run", "Run view", "Run --help"),
    *("Expect At 1000 1000 /a/", "Expect Colour 99 99 70h", "Expect File . /a/", "Expect Keys 0 0"),
    *("Golden fixtures", "Fixture fixtures LIFE", "Placeholder LIFE 99", "Placeholder LIFE/", "Escape 3"),
)


def damaged(random, originals):
    lines = [line for line in random.choice(originals) if not line.startswith(("#", "Output"))]
    if random.random() < 0.7:  # or it would stop at the first check that the damage spoils
        lines = [line for line in lines if not line.startswith(("Expect", "Wait", "Golden", "Screenshot"))]
    for _ in range(random.choice([1, 2, 4])):
        place, kind = random.randrange(len(lines)), random.random()
        if kind < 0.35:
            words = lines[place].split(" ")
            words[random.randrange(len(words))] = random.choice(WORDS)
            lines[place] = " ".join(words)
        else:
            lines.insert(place + 1, random.choice(LINES if kind < 0.7 else random.choice(originals)))
    return "\n".join(["Set TimeLimit 5s", *lines])


def test_damaged_tapes(tmp_path, monkeypatch):
    monkeypatch.setenv("RETROLIFE_DEBUG", "1")  # a crash is raised, not reported as the tape's failure
    folder = shutil.copytree(SCREENS, tmp_path / "screens")
    originals = [path.read_text(encoding="utf-8").splitlines() for path in tapes()]
    random, ran = Random(7), 0
    for _ in range(ROUNDS):
        text = damaged(random, originals)
        (folder / "damaged.tape").write_text(text, encoding="utf-8")
        try:
            report = played(folder / "damaged.tape").report
            ran += 1
        except Refusal as refusal:
            report = str(refusal)
        except Exception as error:
            error.add_note(text)
            raise
        assert report.replace("\n", "").replace("\xa0", "").isprintable(), text
    assert ran > ROUNDS / 4
    assert [path.name for path in tmp_path.iterdir()] == ["screens"]
