"""Help pages, and click's complaints about a command line, in both languages."""

from collections.abc import Mapping, Sequence

import click

from retrolife.cli.bilingual import Argument, BadParameter, Command, Option, UsageError
from retrolife.language import Language, Text, in_language, joined

_USAGE = Text("Usage: ", "Запуск: ")
_ANY_OPTIONS = Text("[OPTIONS]", "[ПАРАМЕТРЫ]")
_ANY_COMMAND = Text("[COMMAND] [OPTIONS]", "[КОМАНДА] [ПАРАМЕТРЫ]")
_OPTIONS = Text("Options", "Параметры")
_EXAMPLES = Text("Examples", "Примеры")
_DEFAULT = Text("default: {value}", "по умолчанию {value}")
_REQUIRED = Text("required", "обязательный параметр")
_FROM = Text("{least} or more", "не меньше {least}")
_FROM_TO = Text("from {least} to {most}", "от {least} до {most}")

_NO_SUCH_OPTION = Text("No such option {name!r}.", "Параметра {name} нет.")
_GUESS = Text(" Did you mean {name}?", " Может быть, {name}?")
_MISSING_ARGUMENT = Text("Missing argument '{name}'.", "Не хватает аргумента {name}.")
_MISSING_OPTION = Text("Missing option '{name}'.", "Не хватает параметра {name}.")
_INVALID = Text("Invalid value for '{name}': {cause}", "Неверное значение {name}: {cause}")

# Click's English is kept for these, so they have only their Russian here.
_NEEDS_VALUE = "После {name} нужно указать значение."
_TAKES_NO_VALUE = "Параметр {name} пишется без значения."
_EXTRA = "Лишнее в командной строке: {words}"
_NOT_A_CHOICE = "{given} не подходит, выберите {others} или {last}."
_NOT_A_NUMBER = "нужно целое число{range}, а указано {given}."


def help_page(
    context: click.Context, language: Language, groups: Mapping[Text, Sequence[click.Command]]
) -> str:
    """A command's help. `groups` are the commands of the top page, under their headings."""
    command, page = context.command, context.make_formatter()
    assert isinstance(command, Command)
    arguments = [each.value_name for each in command.params if isinstance(each, Argument)]
    synopsis = _ANY_COMMAND if groups else joined(" ", [_ANY_OPTIONS, *arguments])
    page.write_usage(context.command_path, synopsis(language), _USAGE(language))
    page.write_paragraph()
    with page.indentation():
        page.write_text(command.about(language))
    width = max((len(each.name or "") for group in groups.values() for each in group), default=0)
    for heading, group in groups.items():
        with page.section(heading(language)):
            page.write_dl([(f"{each.name:{width}}", _summary(each)(language)) for each in group])
    with page.section(_OPTIONS(language)):
        options = [each for each in command.params if isinstance(each, Option)]
        page.write_dl([(_spelling(each)(language), _meaning(each)(language)) for each in options], col_max=24)
    with page.section(_EXAMPLES(language)):
        for example in command.examples:
            page.write(f"  retrolife {in_language(example, language)}\n")
    return page.getvalue().rstrip("\n").replace("\N{NO-BREAK SPACE}", " ")


def _summary(command: click.Command) -> Text:
    assert isinstance(command, Command)
    return Text(*(about.partition("\n")[0] for about in (command.about.en, command.about.ru)))


def _spelling(option: Option) -> Text:
    value = (
        f"[{'|'.join(option.type.choices)}]" if isinstance(option.type, click.Choice) else option.value_name
    )
    return joined(" ", filter(None, [", ".join(option.opts), value]))


def _meaning(option: Option) -> Text:
    default = option.show_default and option.default is not None and _DEFAULT.format(value=option.default)
    notes = [note for note in (default, _range(option), option.required and _REQUIRED) if note]
    if not notes:
        return option.about
    whole = [Text(*(words.replace(" ", "\N{NO-BREAK SPACE}") for words in (n.en, n.ru))) for n in notes]
    return option.about + " [" + joined("; ", whole) + "]"


def _range(parameter: click.Parameter) -> Text | None:
    if not isinstance(kind := parameter.type, click.IntRange):
        return None
    return (_FROM if kind.max is None else _FROM_TO).format(least=kind.min, most=kind.max)


def complaint(error: click.UsageError) -> Text:
    """The error's words. Its class and fields tell which it is, as click's wording changes."""
    english = error.format_message()
    match error:
        case UsageError():
            return error.text
        case click.NoSuchOption():
            guess = _GUESS.format(name=error.possibilities[0]) if error.possibilities else ""  # the nearest
            return _NO_SUCH_OPTION.format(name=error.option_name) + guess
        case click.MissingParameter():
            missing = _MISSING_ARGUMENT if isinstance(error.param, Argument) else _MISSING_OPTION
            return missing.format(name=_name(error))
        case click.BadParameter():
            return _INVALID.format(name=_name(error), cause=_cause(error))
        case click.BadOptionUsage():
            russian = _NEEDS_VALUE if "requires" in english else _TAKES_NO_VALUE
            return Text(english, russian.format(name=error.option_name))
    if english.startswith("Got unexpected extra"):  # it has no class of its own
        return Text(english, _EXTRA.format(words=english.partition("(")[2].removesuffix(")")))
    return Text(english, english)


def _name(error: click.BadParameter) -> Text | str:
    if isinstance(error.param_hint, str) or not error.param:
        return str(error.param_hint)
    if isinstance(error.param, Argument):
        return Text(*(in_language(error.param.value_name, each).strip("[].") for each in ("en", "ru")))
    return error.param.opts[-1]


def _cause(error: click.BadParameter) -> Text:
    if isinstance(error, BadParameter):
        return error.text
    assert error.param
    given, kind = error.message.rpartition(" is not ")[0], error.param.type
    if isinstance(kind, click.Choice):
        *others, last = kind.choices
        russian = _NOT_A_CHOICE.format(given=given, others=", ".join(others), last=last)
    elif isinstance(kind, click.types.IntParamType):
        limits = _range(error.param)
        russian = _NOT_A_NUMBER.format(given=given, range=f" {limits.ru}" if limits else "")
    else:
        russian = error.message
    return Text(error.message, russian)
