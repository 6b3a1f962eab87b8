"""Help pages, and click's complaints about a command line, in both languages."""

import click

from retrolife.cli.bilingual import BadParameter, Command, UsageError
from retrolife.content import load, prose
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


# Click's English is kept for these, so they have only their Russian here.
_NEEDS_VALUE = "После {name} нужно указать значение."
_TAKES_NO_VALUE = "Параметр {name} пишется без значения."
_EXTRA = "Лишнее в командной строке: {words}"
_NOT_A_CHOICE = "{given} не подходит, выберите {others} или {last}."
_NOT_A_NUMBER = "нужно целое число{range}, а указано {given}."


def help_page(context: click.Context, language: Language) -> str:
    """A command's help. The top page also lists the commands, by reader."""
    command, page = context.command, context.make_formatter()
    assert isinstance(command, Command)
    words = load("commands")[str(command.name)]
    groups = words.get("groups", [])
    arguments = [_in_synopsis(command, each) for each in command.params if isinstance(each, click.Argument)]
    synopsis = _ANY_COMMAND if groups else joined(" ", [_ANY_OPTIONS, *arguments])
    page.write_usage(context.command_path, synopsis(language), _USAGE(language))
    page.write_paragraph()
    with page.indentation():
        page.write_text(words["about"](language))
    width = max((len(name) for group in groups for name in group["commands"]), default=0)
    for group in groups:
        with page.section(group["heading"](language)):
            page.write_dl([(name.ljust(width), _summary(name, language)) for name in group["commands"]])
    with page.section(_OPTIONS(language)):
        options = [each for each in command.params if isinstance(each, click.Option)]
        rows = [(_spelling(command, each)(language), _meaning(command, each)(language)) for each in options]
        page.write_dl(rows, col_max=24)
    with page.section(_EXAMPLES(language)):
        for example in words["examples"]:
            page.write(f"  retrolife {in_language(example, language)}\n")
    return page.getvalue().rstrip("\n").replace("\N{NO-BREAK SPACE}", " ")


def _summary(name: str, language: Language) -> str:
    return prose(f"commands.{name}.about")(language).partition("\n")[0]


def _in_synopsis(command: Command, argument: click.Argument) -> Text:
    name = command.value_name(argument)
    shown = joined("", [name] if argument.required else ["[", name, "]"])
    return shown if argument.nargs == 1 else shown + "..."


def _spelling(command: Command, option: click.Option) -> Text:
    parts: list[Text | str] = [", ".join(option.opts)]
    if isinstance(option.type, click.Choice):
        parts.append(f"[{'|'.join(option.type.choices)}]")
    elif not option.is_flag:
        parts.append(command.value_name(option))
    return joined(" ", parts)


def _meaning(command: Command, option: click.Option) -> Text:
    default = option.show_default and option.default is not None and _DEFAULT.format(value=option.default)
    notes = [note for note in (default, _range(option), option.required and _REQUIRED) if note]
    if not notes:
        return command.help_of(option)
    whole = [Text(*(words.replace(" ", "\N{NO-BREAK SPACE}") for words in (n.en, n.ru))) for n in notes]
    return command.help_of(option) + " [" + joined("; ", whole) + "]"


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
            words = prose("misuse.usage.no_such_option", name=error.option_name)
            if error.possibilities:  # the nearest is first
                words += prose("misuse.usage.guess", name=error.possibilities[0])
            return words
        case click.MissingParameter(param=click.Argument()):
            return prose("misuse.usage.missing_argument", name=_name(error))
        case click.MissingParameter():
            return prose("misuse.usage.missing_option", name=_name(error))
        case click.BadParameter():
            return prose("misuse.usage.invalid", name=_name(error), cause=_cause(error))
        case click.BadOptionUsage():
            russian = _NEEDS_VALUE if "requires" in english else _TAKES_NO_VALUE
            return Text(english, russian.format(name=error.option_name))
    if english.startswith("Got unexpected extra"):  # it has no class of its own
        return Text(english, _EXTRA.format(words=english.partition("(")[2].removesuffix(")")))
    return Text(english, english)


def _name(error: click.BadParameter) -> Text | str:
    if isinstance(error.param_hint, str) or not error.param:
        return str(error.param_hint)
    if isinstance(error.param, click.Argument):
        assert error.ctx and isinstance(error.ctx.command, Command)
        return error.ctx.command.value_name(error.param)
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
