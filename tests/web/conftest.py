import pytest

from tests.web import browser


@pytest.fixture(scope="module")
def playwright():
    api = pytest.importorskip("playwright.sync_api")
    if missing := browser.what_is_missing():
        pytest.skip(missing)
    with api.sync_playwright() as started:
        yield started
