import pkgutil
from importlib import import_module

import pytest

from retrolife import programs
from retrolife.content import load
from retrolife.ui.keymap import Keymap, leave


def every_keymap():
    modules = pkgutil.walk_packages(programs.__path__, "retrolife.programs.")
    values = [value for module in modules for value in vars(import_module(module.name)).values()]
    return {value.screen: value for value in values if isinstance(value, Keymap)}


def test_every_help_page_lists_just_the_keys_that_its_screen_has():
    keymaps = every_keymap()
    assert set(keymaps) == {name for name, table in load("help").items() if isinstance(table, dict)}
    for screen, keymap in keymaps.items():
        words = keymap.help_words()
        assert words.pop("title")("ru"), screen
        words.pop("about", None)
        assert sorted(" ".join(words).split()) == sorted(keymap.actions), screen


@pytest.mark.parametrize("keys", ["Q Q", "F1", "L", "q", "Esc"])
def test_a_key_that_is_taken_or_misspelled_is_refused(keys):
    with pytest.raises(ValueError, match="is taken, or is not a key"):
        Keymap("editor", (keys, leave))
