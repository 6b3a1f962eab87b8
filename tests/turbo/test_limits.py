"""No source, however damaged, deep or long, gives anything but a program or a CompileError."""

import pytest

from retrolife.turbo.lexer import MOST_TOKENS
from tests.turbo import fuzz
from tests.turbo.monsters import DEEP, LONG, outcome

REFUSED = {
    "a constant product": "bad_integer",
    "variables": "unknown",
    "descendants": "too_long",
    "absolute": "not_constant",
    "includes": "too_many_includes",
    "comments": "open_comment",
    "a number": "bad_real",
    "a text": "long_text",
    "large constants": "too_many_variables",
}


@pytest.mark.parametrize("name", DEEP)
def test_what_is_nested_compiles_up_to_a_limit(name):
    assert outcome(DEEP[name](10)) is None
    assert outcome(DEEP[name](400)) == "too_deep"


@pytest.mark.parametrize("name", LONG)
def test_a_list_is_not_deep(name):
    assert outcome(LONG[name](250)) == REFUSED.get(name)


def test_a_source_has_only_so_many_tokens():
    assert outcome(f"begin {';' * (MOST_TOKENS // 2)} end.") is None
    assert outcome(f"begin {';' * MOST_TOKENS} end.") == "too_long"


def test_damaged_programs_compile_and_run_or_are_refused():
    have_compiled = [fuzz.tried(*fuzz.sample(seed)) for seed in range(200)]
    assert any(have_compiled) and not all(have_compiled)
