from contextlib import closing
from functools import cache, partial

import pytest
from playwright.sync_api import sync_playwright

from tests.browsers import BROWSERS, Phones, launch, with_fonts


@pytest.fixture(scope="module")
def get_browser(tmp_path_factory):
    """Firefox takes seconds to start, so a module's tests share their browsers."""
    with sync_playwright() as playwright:
        yield cache(partial(launch, playwright, with_fonts(tmp_path_factory.mktemp("fonts"))))


@pytest.fixture(params=BROWSERS)
def phones(request, get_browser):
    """Runs a test in each browser, and fails it if a page throws, alerts or breaks its content security policy."""
    with closing(Phones(request.param, get_browser)) as phones:
        yield phones
    assert phones.faults == []
