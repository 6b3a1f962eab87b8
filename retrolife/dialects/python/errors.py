"""Python's exceptions in a pupil's words. Python's own follow in brackets, to search for or ask about."""

import re

from retrolife.dialects.runner import quoted, translated
from retrolife.language import Text

# A pattern for "Kind: Python's words", and ours. A group of the pattern fills {a}.
_KNOWN = (
    (
        r"SyntaxError: expected ':'",
        "A colon is missing at the end of this line.",
        "В конце этой строки не хватает двоеточия.",
    ),
    (
        r"SyntaxError: '(?P<a>.)' was never closed",
        "The bracket {a} is never closed.",
        "Скобка {a} открыта, но не закрыта.",
    ),
    (
        r"SyntaxError: (unmatched|closing parenthesis) '(?P<a>.)'",
        "The bracket {a} has no opening one to match.",
        "У скобки {a} нет парной открывающей.",
    ),
    (r"SyntaxError: unterminated", "A quotation mark is never closed.", "Кавычка открыта, но не закрыта."),
    (
        r"SyntaxError: .*'=='",
        "To compare, write ==. A single = assigns.",
        "Для сравнения пишут ==, а один знак = означает присваивание.",
    ),
    (
        r"SyntaxError: .*forgot a comma",
        "A comma or an operator seems to be missing.",
        "Похоже, пропущена запятая или знак действия.",
    ),
    (
        r"SyntaxError: invalid (non-printable )?character",
        "This line has a character that Python does not know.",
        "В этой строке есть символ, которого Python не знает.",
    ),
    (
        r"SyntaxError: '(?P<a>\w+)' outside function",
        "{a} stands outside any function. Check its indent.",
        "Команда {a} стоит вне функции. Проверьте отступ.",
    ),
    (
        r"SyntaxError: '(?P<a>\w+)' (outside|not properly in) loop",
        "{a} stands outside any loop. Check its indent.",
        "Команда {a} стоит вне цикла. Проверьте отступ.",
    ),
    (
        r"SyntaxError",
        "Python cannot understand this line. Check its spelling, brackets and signs.",
        "Python не понимает эту строку. Проверьте слова, скобки и знаки.",
    ),
    (
        r"IndentationError: expected an indented",
        "After a line that ends in a colon, the next must be indented further.",
        "После строки с двоеточием следующую нужно сдвинуть вправо.",
    ),
    (
        r"IndentationError: unexpected indent",
        "This line is indented too far.",
        "У этой строки лишний отступ.",
    ),
    (
        r"IndentationError",
        "This line's indent matches none of the lines above it.",
        "Отступ этой строки не совпадает ни с одним из отступов выше.",
    ),
    (
        r"TabError",
        "Tabs and spaces are mixed in the indents. Use spaces only.",
        "В отступах смешаны табуляции и пробелы. Оставьте только пробелы.",
    ),
    (
        r"IndexError",
        "An index is beyond the end of a list or a string.",
        "Индекс вышел за границу списка или строки.",
    ),
    (
        r"UnboundLocalError: .*?'(?P<a>\w+)'",
        "The variable {a} is used before this function has given it a value.",
        "Переменная {a} используется раньше, чем функция дала ей значение.",
    ),
    (
        r"NameError: .*?'(?P<a>\w+)'",
        "The name {a} is unknown: it is misspelt, or has no value yet.",
        "Имя {a} неизвестно: в нём опечатка или ему ещё не дали значения.",
    ),
    (
        r"TypeError: 'str' object does not support item assignment",
        "One character of a string cannot be changed. Keep a row as a list.",
        "В строке нельзя заменить один символ. Храните строку поля как список.",
    ),
    (
        r"TypeError: .*(indices must be.*float|'float' object cannot be interpreted|slice indices)",
        "A whole number is needed here. To divide, use // rather than /.",
        "Здесь нужно целое число. Делите нацело: // вместо /.",
    ),
    (
        r"TypeError: .*indices must be.*tuple",
        "Each index needs brackets of its own: gen[i][j].",
        "Каждому индексу нужны свои скобки: gen[i][j].",
    ),
    (
        r"(Type|Attribute)Error: .*NoneType",
        "A value here is None. That is what a function gives when it has no return.",
        "Вместо значения здесь None. Так бывает, когда в функции нет return.",
    ),
    (
        r"TypeError: (?P<a>[\w<>]+)\(\) (missing \d+ required|takes)",
        "{a} is called with a different number of values than its heading has.",
        "Число значений в вызове {a} не такое, как в её заголовке.",
    ),
    (
        r"TypeError: .*(concatenate str|'int' and 'str'|'str' and 'int')",
        "A string and a number are mixed here. str(n) makes a string of a number, and int(s) the reverse.",
        "Здесь смешаны строка и число. Строку из числа делает str(n), число из строки - int(s).",
    ),
    (
        r"TypeError: .*(must be str, not|concatenate list)",
        'A string is needed here. "".join(row) makes one of a row, and str(n) of a number.',
        'Здесь нужна строка. Из списка её делает "".join(row), из числа - str(n).',
    ),
    (
        r"TypeError: .*not callable",
        "Round brackets follow something that is not a function. An index takes square ones; or has a "
        "variable taken a function's name?",
        "Круглые скобки стоят после того, что не является функцией. Индекс пишут в квадратных; а может "
        "быть, переменная названа так же, как функция?",
    ),
    (
        r"TypeError: .*not subscriptable",
        "Square brackets follow something that is not a list or a string.",
        "Квадратные скобки стоят после того, что не является списком или строкой.",
    ),
    (
        r"TypeError: 'int' object is not iterable",
        "A loop cannot go over a number. Use range.",
        "Цикл не может перебирать число. Нужен range.",
    ),
    (
        r"TypeError",
        "A value here is of a kind that this operation cannot take.",
        "Для этого действия не подходит тип значения.",
    ),
    (
        r"ValueError: .*values to unpack",
        "The number of names before = differs from the number of values.",
        "Число имён слева от знака = не совпадает с числом значений справа.",
    ),
    (
        r"ValueError: invalid literal for int",
        "This text cannot be made into a number.",
        "Этот текст нельзя превратить в число.",
    ),
    (
        r"ValueError: I/O operation on closed",
        "The file is already closed. Check the indent under with.",
        "Файл уже закрыт. Проверьте отступ после with.",
    ),
    (
        r"ValueError: .*(empty sequence|is empty)",
        "There is no least or greatest value in an empty list.",
        "В пустом списке нет ни наименьшего, ни наибольшего.",
    ),
    (
        r"ValueError: .*(not in list|not found)",
        "What index looks for is not there.",
        "Метод index не нашёл такого значения.",
    ),
    (
        r"AttributeError: .*attribute '(?P<a>\w+)'",
        "This value has nothing called {a}.",
        "У этого значения нет свойства или метода {a}.",
    ),
    (r"KeyError", "The dictionary or set has no such key.", "В словаре или множестве нет такого ключа."),
    (r"ZeroDivisionError", "Division by zero.", "Деление на ноль."),
    (r"RecursionError", "A function calls itself without end.", "Функция без конца вызывает сама себя."),
    (r"FileNotFoundError", "There is no file of this name.", "Файла с таким именем нет."),
    (
        r"UnsupportedOperation",
        'The file is open in the wrong mode: "r" reads, "a" adds, and "w" begins afresh.',
        'Файл открыт не в том режиме: "r" - чтение, "a" - дозапись, "w" - запись заново.',
    ),
    (
        r"Unicode(De|En)codeError",
        "The encoding does not fit. Name the same one each time the file is opened.",
        "Не подходит кодировка. Указывайте одну и ту же при каждом открытии файла.",
    ),
    (
        r"ModuleNotFoundError: .*?'(?P<a>[\w.]+)'",
        "There is no module {a} on this computer.",
        "Модуля {a} на этом компьютере нет.",
    ),
    (r"AssertionError", "The condition after assert is false.", "Условие после assert не выполнено."),
    (r"", "The program stopped with an error.", "Программа остановилась из-за ошибки."),
)
_MEANT = Text(" Did you mean {name}?", " Может быть, нужно {name}?")
_RUSSIAN_LETTER = Text(
    " It has a Russian letter that looks like a Latin one.", " В нём русская буква, похожая на латинскую."
)


def in_pupils_words(kind: str, words: str, suggestion: str | None) -> Text:
    original = quoted(f"{kind}: {words}" if words else kind)
    if re.search(r"needs (a whole number|a colour|CO40)|^функции \w+ нуж", words):  # retrolife.crt's own
        return Text(quoted(words) + ".", quoted(words) + ".")
    said, fields = translated(original, _KNOWN)
    if kind == "NameError" and re.fullmatch(r"(?i)[a-z_\d]*([асеорху][a-z_\d]*)+", fields.get("a", "")):
        said += _RUSSIAN_LETTER
    elif suggestion:
        said += _MEANT.format(name=quoted(suggestion))
    return said + f" ({original})"
