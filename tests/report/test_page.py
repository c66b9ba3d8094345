"""The report in a real browser."""

import shutil
from urllib.parse import unquote

import polars as pl
import pytest
from playwright.sync_api import expect, sync_playwright

from support.awkward_texts import AWKWARD

QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def page(browser, out):
    page, address = browser.new_page(), (out / "report.html").as_uri()
    problems, requests = [], []
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda problem: problems.append(problem))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address)
    yield page
    page.close()
    assert problems == []
    assert requests == [address]


def test_users_texts_are_shown_as_text(page, study):
    expect(page.locator(".note")).to_have_text(study["note"])
    for text in AWKWARD:
        page.get_by_label("Search").fill(text)
        expect(page.locator("#rows .original").first).to_have_text(text)
    disputed = page.locator("#annotations td.prose").all_text_contents()
    assert set(AWKWARD) <= set(disputed)


def test_filters_select_the_rows_that_the_full_table_has(page, out):
    table = pl.read_csv(out / "tables/round_trips.csv", infer_schema=False).fill_null("")

    def expect_rows(rows):
        expect(page.locator("#matches")).to_contain_text(f" of {rows.height:,}, worst first")
        assert f"id {rows['id'][0]} ·" in page.locator("#rows .facts").first.inner_text()

    expect_rows(table)
    assert table["shift"].cast(float).is_sorted(descending=True)
    page.select_option("[name=system]", "poor (basic)")
    expect_rows(table := table.filter(translator="poor"))
    page.select_option("[name=pivot]", "Indonesian")
    expect_rows(table := table.filter(pivot="id"))
    page.select_option("[name=emotion]", "joy")
    emotions = pl.concat_str("gold", "lost:linear", "gained:linear")
    expect_rows(table.filter(emotions.str.contains("joy")))
    page.select_option("[name=emotion]", "")
    page.select_option("[name=flag]", "refused")
    expect_rows(table.filter(id="7"))
    page.get_by_label("Search").fill("no such words")
    expect(page.locator("#rows li")).to_have_count(0)


def test_changed_words_are_marked_and_more_rows_can_be_shown(page):
    page.get_by_role("button", name="Show more").click()
    expect(page.locator("#rows li")).to_have_count(20)
    page.select_option("[name=system]", "007 (basic)")
    page.get_by_label("Search").fill("50% & _x_")
    row = page.locator("#rows li").first
    assert row.locator("ins").all_inner_texts() == ["Really."]
    assert row.locator("del").all_inner_texts() == []


def test_a_choice_shows_one_panel(page):
    page.locator("#changes select").select_option("poor (basic)")
    expect(page.locator("#changes .panel:visible")).to_have_count(1)
    expect(page.locator("#changes .panel:visible")).to_contain_text("poor (basic)")


def test_every_link_leads_somewhere_and_a_phone_needs_no_sideways_scrolling(page, out):
    links = page.eval_on_selector_all("a", "links => links.map(a => a.getAttribute('href'))")
    anchors = {link for link in links if link.startswith("#")}
    assert [link for link in set(links) - anchors if not (out / unquote(link)).is_file()] == []
    assert [anchor for anchor in anchors - {"#"} if not page.locator(anchor).count()] == []
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
