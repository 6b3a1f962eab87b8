"""The kinds of question, and the hints for wrong answers.

Every answer is numbers, because the digits are on the same keys in the Russian and the Latin layout.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from retrolife.content import prose
from retrolife.language import Text, counted, joined

_NUMBER = re.compile(r"(?:^-)?[0-9]+")  # any later hyphen only separates
_DASH = r"\s*(?:[-\u2010-\u2015\u2212\u2026]+|\.{2,})\s*"
_DASHED = re.compile(rf"[0-9]+(?:{_DASH}[0-9]+)+")

_NUMBERS = Text("number|numbers", "число|числа|чисел")


class Reply(NamedTuple):
    """What a typed answer gets. An `unclear` one is no answer at all, and does not count as a try."""

    outcome: Literal["right", "wrong", "unclear"]
    words: Text


@dataclass(frozen=True)
class Question(ABC):
    id: str
    asks: Text
    answer: tuple[int, ...]
    hint: Text
    # Hints for the wrong numbers that a misunderstanding leads to, in place of the general one.
    traps: Mapping[int, Text] = field(default_factory=dict)
    options: tuple[Text, ...] = ()

    @property
    @abstractmethod
    def how(self) -> Text:
        """What to type."""

    @property
    def solution(self) -> Text:
        return joined(", ", map(str, self.answer))

    def judge(self, typed: str) -> Reply:
        numbers = self._numbers(typed)
        if not numbers or not self._is_answer(numbers):
            return Reply("unclear", self.how)
        if self._is_right(numbers):
            return Reply("right", prose("questions.replies.right"))
        trapped = (self.traps[number] for number in self._strays(numbers) if number in self.traps)
        return Reply("wrong", self._how_near(numbers) + " " + next(trapped, self.hint))

    def _numbers(self, typed: str) -> tuple[int, ...]:
        return tuple(map(int, _NUMBER.findall(typed.strip())))

    @abstractmethod
    def _is_answer(self, numbers: tuple[int, ...]) -> bool: ...

    def _is_right(self, numbers: tuple[int, ...]) -> bool:
        return numbers == self.answer

    def _strays(self, numbers: tuple[int, ...]) -> list[int]:
        return [given for given, right in zip(numbers, self.answer, strict=True) if given != right]

    def _how_near(self, numbers: tuple[int, ...]) -> Text:
        right = len(self.answer) - len(self._strays(numbers))
        if not right:
            return prose("questions.replies.not_so")
        return prose("questions.replies.partly", right=right, all=len(self.answer))


class Count(Question):
    """One number, or several in a stated order."""

    @property
    def how(self) -> Text:
        if len(self.answer) == 1:
            return prose("questions.how.one_number")
        return prose("questions.how.so_many", numbers=counted(len(self.answer), _NUMBERS))

    def _is_answer(self, numbers: tuple[int, ...]) -> bool:
        return len(numbers) == len(self.answer)


class Choice(Question):
    """One of the `options`, numbered from 1."""

    @property
    def how(self) -> Text:
        return prose("questions.how.an_option", last=len(self.options))

    @property
    def solution(self) -> Text:
        return self.options[self.answer[0] - 1]

    def _is_answer(self, numbers: tuple[int, ...]) -> bool:
        return len(numbers) == 1 and 1 <= numbers[0] <= len(self.options)


@dataclass(frozen=True)
class Selection(Question):
    """All the numbers that fit, in any order. How many there are is part of the question."""

    among: range = field(kw_only=True)

    @property
    def how(self) -> Text:
        return prose("questions.how.all_that_fit", least=self.among[0], most=self.among[-1])

    def _numbers(self, typed: str) -> tuple[int, ...]:
        return super()._numbers(_DASHED.sub(self._spelled_out, typed))

    def _spelled_out(self, dashed: re.Match[str]) -> str:
        """The numbers of a range such as `1-4`. In `1-3-5` the dashes only separate."""
        match sorted(map(int, re.split(_DASH, dashed[0]))):
            case [first, last] if last in self.among:
                return " ".join(map(str, range(first, last + 1)))
        return dashed[0]

    def _is_answer(self, numbers: tuple[int, ...]) -> bool:
        return all(number in self.among for number in numbers)

    def _is_right(self, numbers: tuple[int, ...]) -> bool:
        return set(numbers) == set(self.answer)

    def _strays(self, numbers: tuple[int, ...]) -> list[int]:
        return [number for number in numbers if number not in self.answer]

    def _how_near(self, numbers: tuple[int, ...]) -> Text:
        if strays := self._strays(numbers):
            return prose("questions.replies.does_not_fit", number=strays[0])
        return prose("questions.replies.some_missing")
