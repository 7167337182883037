"""Drives the site in Chromium and Firefox. SCREENSHOTS names a folder to keep pictures in."""

import os
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from browsers import launch_chromium, launch_firefox
from se_lint.cli.thesaurus import main
from team_thesaurus import CONCEPTS, concept, write_thesaurus

pytestmark = pytest.mark.e2e

AXE = Path(__file__).parent / "node_modules" / "axe-core" / "axe.min.js"
TIMEOUT_MS = 60_000
PHONE = {"width": 320, "height": 560}
MARKUP = "<img src=x onerror=alert(1)></script>"
NEIGHBOURS = ["Quib.js", "flumbox", "ZorbHub Studio", "parallel order sync table", "VRML9", "tar", "C#"]
MORE_CONCEPTS = [
    concept(MARKUP, 1, variant={"zqxmarkup": 1}),
    concept("tar"),
    concept("C#"),
    concept("TCP/IP"),
    concept(
        "Internationalization",
        misspelling={f"internationalizatio{c}": 5 for c in "abcdefghijklm"},
        related=NEIGHBOURS,
    ),
]

expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    own = write_thesaurus(folder / "t", CONCEPTS + MORE_CONCEPTS)
    assert main(["site", str(folder / "out"), "--isolated", "--no-default", "--thesaurus", str(own)]) == 0
    return folder / "out"


@pytest.fixture(scope="module", params=[launch_chromium, launch_firefox], ids=["chromium", "firefox"])
def browser(request):
    with sync_playwright() as playwright:
        yield request.param(playwright)


@pytest.fixture
def page(browser, site, request):
    page = browser.new_page(viewport={"width": 1200, "height": 800})
    page.set_default_timeout(TIMEOUT_MS)
    problems = []
    page.on("pageerror", lambda error: problems.append(error))
    page.goto((site / "index.html").as_uri())
    page.wait_for_selector(".chips a")
    yield page
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=os.path.join(folder, f"{request.node.name}.png"))
    page.close()
    assert problems == []


@pytest.fixture
def server(site):
    """A plain web server. It fails the paths in `broken`, and holds parts back until `open` is set."""

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            if "part" in self.path:
                server.open.wait()
            return self.send_error(503) if self.path in server.broken else super().do_GET()

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site)) as server:
        server.url, server.broken, server.open = (
            f"http://127.0.0.1:{server.server_port}/",
            [],
            threading.Event(),
        )
        server.open.set()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.open.set()
        server.shutdown()


def enter(page, typed, heading):
    page.fill("input", typed)
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(heading)


def test_search_takes_prefixes_abbreviations_and_typos(page):
    for typed, term in [("flumb", "flumbox"), ("ZHB", "ZorbHub"), ("zrobhbu", "ZorbHub")]:
        page.fill("input", typed)
        assert page.inner_text("[role=option]:first-child span") == term


def test_an_unknown_term_is_not_found_and_has_close_matches(page):
    enter(page, "Tari", "Not found")
    expect(page.locator("main")).to_contain_text("“Tari” is not in the thesaurus.")
    page.click("section:has-text('Close matches') a:has-text('tar')")
    expect(page.locator("h1")).to_have_text("tar")


def test_a_known_form_is_explained_with_all_its_senses(page):
    enter(page, "flmuboxes", "flumbox")
    expect(page.locator(".lead")).to_have_text("flmuboxes is a misspelling of flumbox.")
    expect(page.locator("tr", has_text="flmuboxes")).to_have_text("flmuboxes misspelling, from flumboxes2")

    enter(page, "qwq", "queue wait quota")
    senses = page.locator("section:has-text('2 senses') a span")
    senses.last.click()
    expect(page.locator(".lead")).to_have_text("qwq stands for quiet wire query.")
    expect(senses).to_have_text(["queue wait quota", "quiet wire query"])


def test_the_keyboard_alone_picks_a_result_and_walks_the_graph(page):
    page.keyboard.type("/zorb")
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("h1")).to_have_text("ZorbHub")
    page.keyboard.press("Tab")
    expect(page.locator(".graph a:focus")).to_have_text("Quib.js")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Quib.js")

    page.keyboard.type("/tcp/ip")
    expect(page.locator("input")).to_have_value("tcp/ip")
    expect(page.get_by_role("listbox")).to_be_visible()
    page.keyboard.press("Tab")
    expect(page.get_by_role("listbox")).to_be_hidden()


def test_an_empty_search_says_what_to_type(page):
    page.keyboard.press("Enter")
    expect(page.get_by_text("Type a term")).to_be_visible()


def test_a_phone_shows_whole_words_in_readable_type_and_back_keeps_the_place(page):
    page.set_viewport_size(PHONE)
    enter(page, "internationalization", "Internationalization")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    words = page.locator("tbody span")
    assert set(words.evaluate_all("all => all.map(word => word.getClientRects().length)")) == {1}
    nodes = page.locator(".graph span")
    assert min(nodes.evaluate_all("all => all.map(node => node.getBoundingClientRect().height)")) >= 16

    term = nodes.last.inner_text()
    # All in one step, as Playwright's own click may scroll again.
    place = nodes.last.evaluate(
        "node => { node.scrollIntoView(); const place = scrollY; node.click(); return place; }"
    )
    expect(page.locator("h1")).to_have_text(term)
    assert page.evaluate("scrollY") == 0 < place
    page.evaluate("history.back()")
    expect(page.locator("h1")).to_have_text("Internationalization")
    assert page.evaluate("scrollY") == place


def test_markup_in_a_term_stays_text(page):
    page.fill("input", "zqxmarkup")
    page.click("[role=option]")
    expect(page.locator("h1")).to_have_text(MARKUP)
    assert page.locator("img").count() == 0


@pytest.mark.parametrize("file", ["data/index.js", "data/part-0.js"])
def test_a_file_that_fails_to_load_can_be_tried_again(page, server, file):
    server.broken.append(f"/{file}")
    page.goto(f"{server.url}#c%23")
    expect(page.locator("main")).to_contain_text(f"{file} could not be loaded.")
    server.broken.clear()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("h1")).to_have_text("C#")


def test_a_slow_file_shows_a_sign(page, server):
    page.goto(server.url)
    server.open.clear()
    page.click(".chips a:has-text('flumbox')")
    expect(page.locator("main [role=status]")).to_contain_text("oading…")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    server.open.set()
    expect(page.locator("h1")).to_have_text("flumbox")
    expect(page.locator("main [role=status]")).to_be_empty()


@pytest.mark.parametrize("look", ["desktop", "phone", "dark"])
def test_axe_finds_no_barrier(page, browser, look):
    def violations():
        found = page.evaluate("axe.run()")["violations"]
        return [(each["id"], node["html"]) for each in found for node in each["nodes"]]

    if look == "phone":
        page.set_viewport_size(PHONE)
    elif look == "dark":
        if browser.browser_type.name == "firefox":
            pytest.skip("stock Firefox cannot emulate a colour scheme")
        page.emulate_media(color_scheme="dark")
    page.add_script_tag(content=AXE.read_text())
    assert violations() == []
    for typed, heading in [("zhb", "ZorbHub"), ("qwq", "queue wait quota"), ("tari", "Not found")]:
        enter(page, typed, heading)
        assert violations() == []
    for typed in ("zorb", "xxxxx"):
        page.fill("input", typed)
        page.keyboard.press("ArrowDown")
        assert violations() == []
