"""Free Pascal's messages and run-time errors in a pupil's words, with its own in brackets."""

from retrolife.dialects.runner import Fault, Kind, quoted, translated
from retrolife.language import Text

# A pattern for the compiler's words, and ours. Its groups fill {a} and {b}.
_COMPILER = (
    (
        r'Syntax error, ";" expected but "ELSE"',
        "No semicolon may stand before else.",
        "Перед else точка с запятой не ставится.",
    ),
    (
        r'Syntax error, ";" expected but "\."',
        "The program ends here, but an end is missing above.",
        "Программа здесь кончается, но выше не хватает end.",
    ),
    (
        r'Syntax error, ";" expected',
        "A semicolon is missing before this place, perhaps at the end of the line above.",
        "Перед этим местом не хватает точки с запятой; посмотрите и на конец предыдущей строки.",
    ),
    (
        r'Syntax error, "(BEGIN|\.)" expected but "(END|;)"',
        "The begins and ends do not pair up: there is an end too many above.",
        "Нарушена парность begin и end: выше есть лишний end.",
    ),
    (
        r'Syntax error, "(?P<a>.+)" expected but "(identifier )?(?P<b>.+)" found',
        "{a} should stand here, not {b}.",
        "Здесь должно стоять {a}, а стоит {b}.",
    ),
    (
        r'Identifier not found "(?P<a>.+)"',
        "The name {a} is unknown: it is misspelt, or not declared above.",
        "Имя {a} неизвестно: в нём опечатка или оно не описано выше.",
    ),
    (
        r'Duplicate identifier "(?P<a>.+)"',
        "The name {a} is declared twice. Capital and small letters are the same in Pascal.",
        "Имя {a} описано дважды. Заглавные и строчные буквы Паскаль не различает.",
    ),
    (
        r'Incompatible types: got "(Extended|Double|Real|Single)"',
        "A whole number is needed here. To divide, use div rather than /.",
        "Здесь нужно целое число. Делите нацело: div вместо /.",
    ),
    (
        r'(Operator is not overloaded|Operation "(and|or)" not supported)'
        r'|Incompatible types: got "Boolean" expected "\w*Int',
        "These values do not go together. With and or or, each comparison needs brackets of its own.",
        "Эти значения несовместимы. Если в условии есть and или or, каждое сравнение берут в скобки.",
    ),
    (
        r"Incompatible type|Call by var",
        "A value here is not of the type that is needed.",
        "Тип значения здесь не тот, какой нужен.",
    ),
    (
        r"Wrong number of parameters",
        "The call has a different number of values than the heading.",
        "Число значений в вызове не такое, как в заголовке.",
    ),
    (
        r"Illegal assignment to for-loop",
        "A for loop's variable cannot be changed inside it, nor used by an inner loop.",
        "Переменную цикла for нельзя менять внутри него или брать для вложенного цикла.",
    ),
    (r"Variable identifier expected", "A variable is needed here.", "Здесь нужна переменная."),
    (r"String exceeds line", "A quotation mark is never closed.", "Кавычка открыта, но не закрыта."),
    (
        r"Unexpected end of file",
        "The file ends too soon: an end, the last full stop or a comment's closing brace is missing.",
        "Файл кончился раньше программы: не хватает end, последней точки или скобки после комментария.",
    ),
    (
        r"(?i)illegal char",
        "Pascal does not know this character. Names are in Latin letters, and text is in single quotes.",
        "Такого символа Паскаль не знает. Имена пишут латиницей, а текст - в одинарных кавычках.",
    ),
    (
        r"Illegal expression",
        "Pascal cannot understand this. An assignment is written :=, and each begin needs its end.",
        "Паскаль не понимает это место. Присваивание пишется :=, а каждому begin нужен свой end.",
    ),
    (
        r"(?i)range check error",
        "This number is outside the range that is allowed here.",
        "Это число выходит за допустимые границы.",
    ),
    (r"Can't find unit (?P<a>\w+)", "There is no unit {a} here.", "Модуля {a} здесь нет."),
    (r"", "The program does not compile.", "Программа не компилируется."),
)

_RANGE = Text("An index or a value is out of its range.", "Индекс или значение вышли за допустимые границы.")
_DIVISION = Text("Division by zero.", "Деление на ноль.")
_RECURSION = Text("A routine calls itself without end.", "Подпрограмма без конца вызывает сама себя.")
_NOT_A_NUMBER = Text("This text cannot be made into a number.", "Этот текст нельзя превратить в число.")
_RUN_TIME: dict[int | str, Text] = {
    2: Text("There is no file of this name.", "Файла с таким именем нет."),
    100: Text("The file has been read past its end.", "Чтение после конца файла."),
    102: Text("The file has no name yet: assign comes first.", "Файлу не дано имя: сначала нужен assign."),
    103: Text(
        "The file is not open: reset, rewrite or append comes first.",
        "Файл не открыт: сначала нужен reset, rewrite или append.",
    ),
    104: Text(
        "The file is not open for reading: that takes reset.", "Файл не открыт для чтения: нужен reset."
    ),
    105: Text(
        "The file is not open for writing: that takes rewrite or append.",
        "Файл не открыт для записи: нужен rewrite или append.",
    ),
    **dict.fromkeys((106, "EConvertError"), _NOT_A_NUMBER),
    **dict.fromkeys((200, "EDivByZero"), _DIVISION),
    **dict.fromkeys((201, "ERangeError"), _RANGE),
    **dict.fromkeys((202, "EStackOverflow"), _RECURSION),
    216: Text("The program reached into memory that is not its own.", "Программа обратилась к чужой памяти."),
}
_LIMITS: dict[int | str, Kind] = {101: "file", 203: "memory", "EOutOfMemory": "memory"}
_STOPPED = Text("The program stopped with an error.", "Программа остановилась из-за ошибки.")


def compiler_fault(words: str, line: int | None, column: int | None) -> Fault:
    original = quoted(words)
    said, _ = translated(original, _COMPILER)
    return Fault("error", said + f" ({original})", line, column)


def run_time_fault(code: int | str, line: int | None) -> Fault:
    if code in _LIMITS:
        return Fault(_LIMITS[code], line=line)
    words = _RUN_TIME.get(code, _STOPPED)
    original = f"Runtime error {code}" if isinstance(code, int) else quoted(code)
    return Fault("index" if words == _RANGE else "error", words + f" ({original})", line)
