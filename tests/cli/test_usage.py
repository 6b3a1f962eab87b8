"""Help pages and complaints about a command line, in both languages."""

import ast
import os
import re
import subprocess
import sys
from pathlib import Path

import click
import pytest

from retrolife import cli
from retrolife.cli.bilingual import Command
from retrolife.cli.main import COMMANDS, retrolife
from retrolife.content import load, prose
from retrolife.testing import start

RUSSIAN = re.compile("[а-яё]", re.IGNORECASE)
ENGLISH = re.compile(r"\b(Usage|Options|Examples|default|required|the|is|not|or|See|FILE|PATTERN|TEXT)\b")


def printed(line, language=None):
    with start(line, language=language) as program:
        return program.exit_status, program.output


def command_named(name):
    return retrolife.get_command(click.Context(retrolife), name) if name else retrolife


def has_a_named_value(parameter):
    return not (getattr(parameter, "is_flag", False) or isinstance(parameter.type, click.Choice))


@pytest.mark.parametrize("name", ["", *COMMANDS])
def test_every_command_and_option_has_its_words_and_they_have_russian(name):
    command = command_named(name)
    assert isinstance(command, Command)
    assert RUSSIAN.search(prose(f"commands.{command.name}.about").ru)
    for parameter in command.params:
        if isinstance(parameter, click.Option):
            assert RUSSIAN.search(command.help_of(parameter).ru), parameter.name
        if has_a_named_value(parameter):
            value_name = command.value_name(parameter)
            assert value_name, parameter.name
            assert not (isinstance(value_name, str) and re.search("[A-Z]{2}", value_name)), parameter.name
        known = click.Choice | click.types.IntParamType | click.types.StringParamType  # to `complaint`
        assert isinstance(parameter.type, known) or parameter.type is click.BOOL or parameter.is_flag


@pytest.mark.parametrize(
    ("kind", "needs_words"),
    [("options", lambda parameter: isinstance(parameter, click.Option)), ("values", has_a_named_value)],
)
def test_no_words_are_left_without_an_option(kind, needs_words):
    tables, taken_from_shared = load("commands"), set()
    assert set(tables) == {"shared", "retrolife", *COMMANDS}
    for command in map(command_named, ["", *COMMANDS]):
        needed = {parameter.opts[-1] for parameter in command.params if needs_words(parameter)}
        own = set(tables[command.name].get(kind, {}))
        assert own <= needed, command.name
        taken_from_shared |= needed - own
    assert set(tables["shared"][kind]) == taken_from_shared


def test_no_usage_error_is_raised_in_english_alone():
    ours = 0
    for path in Path(cli.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Raise) and isinstance(node.exc, ast.Call):
                raised = ast.unparse(node.exc)
                assert not re.match(r"click\.(Usage|Bad|Missing|NoSuch|Click)", raised), (path.name, raised)
                if re.match(r"(UsageError|BadParameter)\((prose\(|Text\(|f?['\"])", raised):
                    named = re.search(r"prose\('(.*?)'", raised)
                    assert RUSSIAN.search(prose(named[1]).ru if named else raised), (path.name, raised)
                    ours += 1
    assert ours > 10


@pytest.mark.parametrize("name", ["", *COMMANDS])
def test_a_help_page_is_in_one_language_and_fits_80_columns(name):
    (_, english), (status, russian) = (printed(f"{name} --help", language) for language in ("en", "ru"))
    assert status == 0
    assert english.startswith("Usage: retrolife") and not RUSSIAN.search(english)
    assert russian.startswith("Запуск: retrolife") and not ENGLISH.search(russian)
    assert max(map(len, (english + russian).splitlines())) < 80
    for option in command_named(name).params:
        assert isinstance(option, click.Argument) or all(
            option.opts[-1] in page for page in (english, russian)
        )


def test_the_commands_are_grouped_by_reader():
    sections = [part.splitlines() for part in printed("--help")[1].split("\n\n") if part.startswith("For ")]
    groups = {lines[0]: [line.split()[0] for line in lines[1:] if line[2] != " "] for lines in sections}
    assert [name for names in groups.values() for name in names] == list(COMMANDS)
    assert "edit" in groups["For a player:"]
    assert "grade" in groups["For a teacher and a class:"]
    assert "play" in groups["For a tester:"]


@pytest.mark.parametrize(
    ("line", "beginning"),
    [
        ("--lang ru --help", "Запуск: retrolife [КОМАНДА]"),
        ("-h --lang=ru", "Запуск: retrolife [КОМАНДА]"),
        ("--lang ru run -h", "Запуск: retrolife run"),
        ("run --help --lang ru", "Запуск: retrolife run"),
        ("run --lang ru --help --lang en", "Usage: retrolife run"),
        ("run --help -- --lang ru", "Usage: retrolife run"),
        ("run --help -o 'a --lang ru'", "Usage: retrolife run"),
    ],
)
def test_lang_counts_wherever_it_stands(line, beginning):
    assert printed(line)[1].startswith(beginning)


@pytest.mark.parametrize(
    ("line", "english", "russian"),
    [
        ("rum", "No such command 'rum'. Did you mean 'retrolife run'?", "Команды 'rum' нет. Может быть,"),
        ("run", "Missing argument 'PATTERN'.", "Не хватает аргумента ФИГУРА."),
        ("check", "Missing argument 'FILE_OR_FOLDER'.", "Не хватает аргумента ФАЙЛ_ИЛИ_ПАПКА."),
        ("export LIFE", "Missing option '--output'.", "Не хватает параметра --output."),
        ("edit --pur", "No such option '--pur'. Did you mean --pure?", "--pur нет. Может быть, --pure?"),
        ("edit -z", "No such option '-z'.", "Параметра -z нет."),
        ("edit --dos=1", "does not take a value", "Параметр --dos пишется без значения."),
        ("edit -o", "requires an argument", "После -o нужно указать значение."),
        ("run a b (c)", "unexpected extra arguments (b (c))", "Лишнее в командной строке: b (c)"),
        ("edit --board {0}", "'{0}' is not one of", "'{0}' не подходит, выберите 40x21 или 80x21."),
        ("census five", "Invalid value for 'N': 'five'", "значение N: нужно целое число, а указано 'five'."),
        ("kaleidoscope --scale 99", "99 is not in the range", "нужно целое число от 1 до 64, а указано 99."),
        ("convert a --generation -1", "-1 is not in the range", "число не меньше 0, а указано -1."),
        ("run a --board 7", "'7' is not COLSxROWS", "Неверное значение --board: '7' не подходит"),
        ("edit -o -", "Invalid value for '-o': the editor", "стандартный вывод занят экраном редактора"),
        ("census 3 --json --csv", "Choose --json or --csv", "Выберите что-то одно: --json или --csv."),
        ("web --start 'edit --pur'", "No such option '--pur'", "значение --start: Параметра --pur нет."),
        ("web --start export", "no such command in a browser", "в браузере такой команды нет"),
    ],
)
def test_a_complaint_comes_in_either_language(line, english, russian):
    name, _, rest = line.partition(" ")
    status, words = printed(line)
    assert (status, english in words) == (2, True), words
    for status, words in (printed(line, "ru"), printed(f"{name} --lang ru {rest}")):
        assert (status, russian in words) == (2, True), words
        assert not ENGLISH.search(words)
        assert words.splitlines()[-1] == f"Справка: retrolife {name} --help".replace("rum ", "")


@pytest.mark.parametrize(
    "variable", [{"RETROLIFE_LANG": "ru"}, {"RETROLIFE_LANG": "", "LC_ALL": "ru_RU.UTF-8"}]
)
def test_the_environment_chooses_the_language(variable):
    environment = os.environ | variable | {"PYTHONIOENCODING": "utf-8"}
    done = subprocess.run([sys.executable, "-m", "retrolife", "run"], env=environment, capture_output=True)
    assert "Не хватает аргумента" in done.stderr.decode()


def test_a_shell_completes_files_and_describes_options():
    def completions(words):
        last = str(len(words.split()) - 1)
        asking = {"_RETROLIFE_COMPLETE": "zsh_complete", "COMP_WORDS": words, "COMP_CWORD": last}
        environment = os.environ | asking | {"RETROLIFE_LANG": "ru", "PYTHONIOENCODING": "utf-8"}
        return subprocess.check_output([sys.executable, "-m", "retrolife"], env=environment).decode()

    assert completions("retrolife view LI").split()[:2] == ["file", "LI"]
    assert completions("retrolife pat").splitlines()[1:] == ["patterns", "Показать каталог фигур."]
    assert completions("retrolife run --js").splitlines()[1:] == [
        "--json",
        "Вывести исход игры одним объектом JSON.",
    ]
