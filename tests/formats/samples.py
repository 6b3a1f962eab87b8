"""Inputs that the tests of the formats share."""

import json
from pathlib import Path

import pytest

from retrolife.errors import Refusal
from retrolife.formats.life_file.writer import life_text
from retrolife.life import catalogue
from retrolife.life.board import NARROW
from retrolife.life.evolution import evolve
from retrolife.life.pattern import Pattern

DATA = Path(__file__).parents[1] / "data"
CASES = json.loads((DATA / "cases" / "cases.json").read_text(encoding="utf-8"))
GLIDER = Pattern.from_picture(".*./..*/***")


def case(name):
    return (DATA / "cases" / name).read_bytes()


def run_of(name, board=NARROW):
    return evolve(catalogue.shape(name).pattern, board)


def text_of(run):
    return b"".join(life_text(run)).decode()


def soup(random, width, height):
    return Pattern.from_rows(random.getrandbits(width) | 1 for _ in range(height))


def refusal(action, *arguments):
    """The English message of a refusal, which must exist in Russian too and be fit for a terminal."""
    with pytest.raises(Refusal) as raised:
        action(*arguments)
    text = raised.value.text
    assert text.ru != text.en
    assert (text.en + text.ru).isprintable()
    return text.en


def twin_of(life, generation):
    return next(filter(None, life.search_twin(generation)), None)


def ending_of(life):
    return next(filter(None, life.search_ending()))
