import csv
import json

from retrolife.cli.host import Host
from retrolife.cli.main import run_command
from retrolife.dos.disk import Disk


def census(*arguments):
    return run_command(["census", *arguments], Host(Disk(), "en"))


def test_json_has_the_cells_and_the_keys_of_run(capsys):
    assert census("3", "--join", "king", "--json") == 0
    shapes = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert len(shapes) == 5
    assert shapes[0] == {
        **{"cells": "***", "end": "periodic", "generation": 2, "population": 3},
        **{"first": 0, "period": 2, "shift": [0, 0]},
    }


def test_csv_names_what_is_left(capsys):
    census("4", "--csv", "--lang", "ru")
    rows = csv.DictReader(capsys.readouterr().out.removeprefix("\ufeff").splitlines(), delimiter=";")
    assert {row["cells"]: row["left"] for row in rows}["****"] == "улей"


def test_a_size_past_the_limit(capsys):
    assert census("9", "--join", "king") == 2
    output, errors = capsys.readouterr()
    assert not output
    assert "1 to 8 by king moves" in errors
