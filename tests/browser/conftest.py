import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.pages import CHROMEBOOK

expect.set_options(timeout=15_000)


# Playwright keeps an event loop running, inside which Django refuses to query: end it with this package.
@pytest.fixture(scope="package")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not program:
        pytest.skip("the browser tests need Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def new_page(browser, site):
    """A page on a device of its own. Script errors, CSP reports and other hosts fail the test."""
    contexts, faults = [], []

    def open_page(viewport=CHROMEBOOK, **options):
        context = browser.new_context(**{"base_url": site.url, "viewport": viewport, **options})
        contexts.append(context)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on(
            "console", lambda line: "Content Security Policy" in line.text and faults.append(line.text)
        )
        context.on("request", lambda request: "//127.0.0.1:" in request.url or faults.append(request.url))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
