"""Drives the site in Chromium. SCREENSHOTS names a folder to keep pictures in."""

import os
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from chromium import launch_chromium
from se_lint.cli.thesaurus import main
from team_thesaurus import concept, write_thesaurus

pytestmark = pytest.mark.e2e

MARKUP = "<img src=x onerror=alert(1)></script>"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    overlay = write_thesaurus(folder / "t", [concept(MARKUP, 1, variant={"zqxmarkup": 1})])
    assert main(["site", str(folder / "out"), "--isolated", "--thesaurus", str(overlay)]) == 0
    return folder / "out"


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def page(browser, site, request):
    page = browser.new_page(viewport={"width": 1200, "height": 800})
    problems = []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("requestfailed", lambda failed: problems.append(failed.url))
    page.goto((site / "index.html").as_uri())
    page.wait_for_selector(".chips a")
    yield page
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=os.path.join(folder, f"{request.node.name}.png"))
    page.close()
    assert problems == []


def wait_for_term(page, term):
    page.wait_for_function("term => document.querySelector('h1')?.textContent === term", arg=term)


def test_search_takes_prefixes_abbreviations_and_typos(page):
    for typed, term in [("javasc", "JavaScript"), ("K8S", "Kubernetes"), ("psotgresqk", "PostgreSQL")]:
        page.fill("#query", typed)
        assert page.inner_text("#results li:first-child span") == term


def test_a_terms_page_has_forms_related_terms_and_a_graph(page):
    page.fill("#query", "andriod")
    page.keyboard.press("Enter")
    wait_for_term(page, "Android")
    text, kind, uses = page.locator("tr", has=page.get_by_text("andriod", exact=True)).inner_text().split()
    assert (text, kind) == ("andriod", "misspelling")
    assert int(uses) > 0
    assert page.locator("svg line").count() == page.locator("svg circle").count() - 1 > 0
    related = page.locator("section:has-text('Related terms') a").first
    term = related.inner_text()
    related.click()
    wait_for_term(page, term)
    page.go_back()
    wait_for_term(page, "Android")


def test_the_keyboard_picks_a_result(page):
    page.click("h1")
    page.keyboard.type("/c++")
    page.keyboard.press("ArrowDown")
    second = page.inner_text("#results li:nth-child(2) span")
    page.keyboard.press("Enter")
    wait_for_term(page, second)
    assert page.is_hidden("#results")


def test_markup_in_a_term_stays_text(page):
    page.fill("#query", "zqxmarkup")
    page.click("#results a")
    wait_for_term(page, MARKUP)
    assert page.locator("img").count() == 0


def test_a_link_to_a_term_works_from_a_plain_web_server(page, site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            page.goto(f"http://127.0.0.1:{server.server_port}/#c%23")
            wait_for_term(page, "C#")
            page.evaluate("location.hash = 'kuberneetsx'")
            assert "Kubernetes" in page.inner_text("section:has-text('Close matches')")
        finally:
            server.shutdown()
