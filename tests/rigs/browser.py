"""Headless Chromium, as fixtures."""

import pytest

from .needs import need_program

QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    executable = need_program("chromium")
    expect.set_options(timeout=60_000)  # its own 5 s is too short for a busy machine
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=QUIET)


@pytest.fixture
def open_page(browser):
    """`open_page(url, **context_options)`: a page in a profile of its own. An uncaught error there fails the test."""
    contexts, errors = [], []

    def open_page(url, before=None, **options):
        contexts.append(browser.new_context(**{"viewport": {"width": 1280, "height": 720}, **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        if before:
            page.add_init_script(before)
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
