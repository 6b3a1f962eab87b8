"""The messages, the stream of events that can pause, and the two screens that are kept alike."""

import json
import re
import time
from random import Random

import pytest

from retrolife import crt
from retrolife.child import stopwatch
from retrolife.child.conversation import Conversation
from retrolife.child.drawing import changes, draw
from retrolife.child.launcher import PACKAGE, Launcher
from retrolife.child.limits import Limits
from retrolife.child.pipe import OwnScreen, Pipe
from retrolife.child.protocol import (
    Answer,
    CrtCall,
    Done,
    Failed,
    Garbled,
    Open,
    Run,
    Started,
    event_in,
    line_of,
    pauses,
)
from retrolife.child.scripted import ScriptedConsole
from retrolife.dialects.python.dialect import CHILD
from retrolife.dialects.python.playing import play_script
from retrolife.dos import calls
from retrolife.dos.screen import Screen

PLAIN_CALLS = {name: call for name, call in calls.CALLS.items() if name not in calls.MEMORY_CALLS}


@pytest.mark.parametrize(
    "event",
    [Done([1, [True]], None, "я"), Failed("error", "E", "w", 3, libraries=["a"]), CrtCall("goto_xy", [1, 2])],
)
def test_an_event_comes_through_whole(event):
    assert event_in(line_of(event)) == event


@pytest.mark.parametrize(
    "message",
    [
        *([], 7, "Done", {"Done": 1}, [["Done"]], ["Open", "", None, []], ["CrtCall", "clr_scr", []]),
        *(
            ["Done", [], None],
            ["Done", 1, None, ""],
            ["Done", [], None, "", 1],
            ["Failed", "time", "", "", "3"],
        ),
        *(
            ["Failed", "", "", "", 1, 1, 0, "", None, None, [1]],
            ["goto_xy", 1],
            ["goto_xy", 1, "2"],
            ["write", 1],
        ),
    ],
    ids=json.dumps,
)
def test_a_line_of_other_types_is_garbled(message):
    with pytest.raises(Garbled):
        event_in(json.dumps(message).encode())


@pytest.mark.parametrize(
    "change",
    [
        *(
            {"mode": [81, 25]},
            {"mode": [80]},
            {"start": 1},
            {"start": -1},
            {"characters": "2"},
            {"attributes": ""},
        ),
        *({"cursor": [0, 1]}, {"cursor": [1, 26]}, {"window": [2, 1, 80, 25]}, {"text_attr": 256}),
    ],
    ids=str,
)
def test_changes_that_no_screen_could_have_are_refused(change):
    draw(Screen(), changes(Screen()))
    with pytest.raises(Garbled):
        draw(Screen(), changes(Screen())._replace(**change))


def looks(screen):
    video = screen.video
    return video.mode, video.characters, video.attributes, screen.cursor, screen.wind_min, screen.text_attr


@pytest.mark.parametrize("seed", range(20))
def test_a_childs_own_screen_gives_what_the_calls_themselves_give(seed):
    random, direct, parents = Random(seed), Screen(), Screen()
    own = OwnScreen(Pipe(bytes, lambda line: draw(parents, event_in(line))), is_watched=seed % 2)
    drawing = [name for name, call in PLAIN_CALLS.items() if not call.waits]
    for name in random.choices([*drawing, *["write", "goto_xy"] * 9], k=400):
        values = {int: lambda: random.randint(0, 30), str: lambda: "".join(random.choices("aЖ█\n\t\b", k=30))}
        arguments = [values[kind]() for kind in calls.CALLS[name].parameters]
        arguments = [random.choice(list(calls.MODES))] if name == "text_mode" else arguments
        assert own.perform(name, *arguments) == calls.CALLS[name].perform(direct, *arguments)
        if random.random() < 0.1:
            own.send_changes()
            assert looks(parents) == looks(direct)


def started(child, text, **limits):
    conversation = Conversation(child)
    conversation.send(Open(text, None, list(Limits(**limits))))
    assert next(conversation.events()) == Done([], None, "")
    conversation.send(Run())
    return conversation


def test_a_flood_of_calls_is_a_few_messages_and_what_was_typed_stays_on_the_screen(tmp_path):
    class Typing(ScriptedConsole):
        def read_ln(self):
            self.write("typed\r\n")
            return "typed"

    text = "from retrolife.crt import *\nfor n in range(20000): goto_xy(1, 1); write(n)\n"
    text += "word = input(' ')\ngoto_xy(1, 1); write('last'); goto_xy(1, 3); write(word.upper())"
    console, count = Typing(str), 0
    with Launcher().python(CHILD, tmp_path, "en") as child:
        conversation = started(child, text)
        for event in conversation.events():
            if isinstance(event, Done | Failed):
                break
            count += 1
            if not isinstance(event, Started):
                conversation.serve(event, console)
    assert console.text.split() == ["last9", "typed", "TYPED"]
    assert count < 10_000  # of 40,000 calls


def test_a_run_waits_at_an_event_for_longer_than_either_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(stopwatch, "_LONGEST_STEP", 60)  # or the pause would be taken for a suspension
    with Launcher().python(CHILD, tmp_path, "en") as child:
        conversation = started(child, "assert input() == 'go on'", run=1)
        events = conversation.events(patience=2)
        assert next(filter(pauses, events)) == CrtCall("read_ln", [])
        time.sleep(2.5)
        conversation.send(Answer("go on"))
        assert next(events) == Done([0], None, "")


def test_python_and_pascal_have_the_calls_of_the_one_table():
    made = []
    with calls.attached(lambda name, *arguments: made.append(CrtCall(name, list(arguments))) or 1):
        for name, call in PLAIN_CALLS.items():
            getattr(crt, name)(*(kind(1) for kind in call.parameters))
    assert [event_in(line_of(call)).name for call in made] == list(PLAIN_CALLS)
    assert set(PLAIN_CALLS) <= set(crt.__all__)
    pascal = "".join(path.read_text("utf-8") for path in PACKAGE.glob("dialects/fpc/*.pas"))
    assert set(re.findall(r"""'"([a-z_]+)\"""", pascal)) == set(PLAIN_CALLS) - {"norm_video"}


@pytest.mark.parametrize("ending", ["", "import os; os._exit(0)", "raise SystemExit"])
def test_a_script_that_ends_in_the_middle_of_a_flood_has_its_last_screen(ending, tmp_path):
    (tmp_path / "mine.py").write_text(f"for n in range(3000): print(n, end='\\a\\r')\n{ending}")
    console = ScriptedConsole(str)
    assert play_script(str(tmp_path / "mine.py"), console, tmp_path, "en").status == 0
    assert (console.text.strip(), console.bells) == ("2999", 3000)
