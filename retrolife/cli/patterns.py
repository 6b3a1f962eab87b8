"""`retrolife patterns`"""

from retrolife.cli.host import Host
from retrolife.cli.options import subcommand
from retrolife.language import Text
from retrolife.life.catalogue import ARTICLE, CLASSICS

_COLUMNS = Text("name|Russian name|size|cells", "имя|по-русски|размер|фишек")
_GROUPS = (
    (Text("The article's figures", "Фигуры из статьи"), ARTICLE),
    (Text("Other classics", "Другие известные фигуры"), CLASSICS),
)
_ROW = "  {:<16}{:<20}{:>7}{:>7}"


@subcommand()
def command(host: Host) -> None:
    for title, shapes in _GROUPS:
        host.say(title)
        host.say(_ROW.format(*_COLUMNS(host.language).split("|")))
        for shape in shapes:
            pattern = shape.pattern
            size = f"{pattern.width}x{pattern.height}"
            host.say(_ROW.format(shape.name, shape.russian, size, pattern.population))
        host.say()
    host.say(Text("Try: retrolife edit glider", "Попробуйте: retrolife edit глайдер"))
