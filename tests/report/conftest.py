import shutil

import pytest
from browsing import Visit


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Opens pages. None may have an error, run a user's text, or ask for anything but its own files."""
    visits = []

    def open_page(path, **options):
        visits.append(Visit(browser, path, **options))
        return visits[-1]

    yield open_page
    for done in visits:
        assert done.faults == []
        assert done.page.title() != "ran"
        assert [url for url in done.requests if not url.startswith(("data:", done.path.as_uri()))] == []
        done.page.close()
