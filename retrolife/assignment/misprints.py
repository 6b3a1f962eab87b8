"""The article's misprints, for pupils who write the program from its listings."""

from pathlib import Path

from retrolife.content import load
from retrolife.language import Language, Text, in_language
from retrolife.paper.blocks import (
    Block,
    Code,
    Entry,
    Heading,
    Items,
    Only,
    Pairs,
    Paragraph,
    Rich,
    Section,
    Table,
    Title,
)
from retrolife.paper.report import Report


def misprints_report(language: Language) -> Report:
    words = load("misprints")
    headings = words["headings"]

    def rich(text: Text | str) -> Rich:
        return Rich(in_language(text, language))

    blocks: list[Block] = [Title(words["title"]), Paragraph(rich(words["opening"]))]
    for kind in ("silent", "obvious"):
        columns = [words["columns"][key] for key in words[kind][0]]
        rows = [list(map(rich, misprint.values())) for misprint in words[kind]]
        # In plain text the columns would be too narrow.
        entries = [Entry(place, [Pairs(list(zip(columns[1:], rest, strict=True)))]) for place, *rest in rows]
        blocks += [Heading(headings[kind]), Only("page", [Table([columns, *rows])]), Only("text", entries)]
    blocks += [
        Heading(headings["new_gen"]),
        Paragraph(rich(words["new_gen"]["how"])),
        Code(words["new_gen"]["listing"].split("\n")),
        Section(
            [Heading(headings["tasks"]), Items(list(map(rich, words["tasks"])))], "section.whole.cut-off"
        ),
    ]
    return Report(language, blocks, words["title"](language), Path(__file__).with_suffix(".css"))
