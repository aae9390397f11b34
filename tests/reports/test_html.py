"""The HTML report, in headless Chromium."""

import json
from urllib.parse import quote

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import REFERENCE_COMMAND, need_program

pytestmark = pytest.mark.more

ATTACK = "</script><img src=x onerror=alert(1)><!--"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=need_program("chromium"), args=["--disable-background-networking"]
        )


@pytest.fixture
def visit(here, browser):
    """Opens the report of a run. Script errors and requests for other files fail the test."""
    trouble = []

    def visit(words, address="", **options):
        here.write(
            "id3check.yaml",
            json.dumps(
                {
                    "implementations": {
                        "last": {"command": f"{REFERENCE_COMMAND} split_tie=last"},
                        "shallow": {"command": f"{REFERENCE_COMMAND} max_depth=1"},
                        ATTACK: {
                            "command": here.adapter(
                                f"reply['error'] = reply['native'] = {ATTACK!r}"
                            )
                        },
                    }
                }
            ),
        )
        here.cli(f"run {words} --html report.html", status=None)
        page = browser.new_page(**options)
        page.on("pageerror", lambda error: trouble.append(error))
        page.on(
            "request",
            lambda request: request.url.endswith("report.html") or trouble.append(request.url),
        )
        page.goto((here.path / "report.html").as_uri() + address)
        return page

    yield visit
    assert trouble == []


def test_the_matrix_and_its_filters(visit):
    page = visit("python last shallow --case golf --case split-tie --case one-row")
    expect(page.locator("#scores strong")).to_have_text(["3/3", "3/3", "2/3"])
    expect(page.locator("#matrix td a")).to_have_count(9)
    page.get_by_label("Verdict").first.select_option("wrong")
    expect(page.locator("#matrix th[scope=row]")).to_have_text(["golf"])
    page.get_by_label("Verdict").first.select_option("")
    page.get_by_label("Cause").select_option("split_tie")
    expect(page.locator("#matrix th[scope=row]")).to_have_text(["split-tie"])


def test_a_cell_opens_by_keyboard_and_has_an_address(visit):
    page = visit("python shallow --case golf --case sns")
    page.locator("input[name=case]").focus()
    for key in ("Tab", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("At outlook=rain, shallow makes a leaf of 5 rows")
    assert page.url.endswith("#cell/shallow/golf")
    expect(dialog.locator(".here")).to_contain_text(["windy?", "P"])
    expect(dialog.locator(".rows tbody tr")).to_have_count(5)
    expect(dialog).to_contain_text("0.970950594")
    assert "id3check explain shallow golf" in dialog.locator("textarea").input_value()
    page.keyboard.press("Escape")
    expect(dialog).to_be_hidden()
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#detail-title")).to_contain_text("shallow on sns")
    page.reload()
    expect(page.locator("#detail-title")).to_contain_text("shallow on sns")


def test_the_dialect_table_links_to_witnesses(visit):
    page = visit("python last --case split-tie --case zero-gain", "#dialects")
    row = page.locator("#dialect-table tbody tr").first
    expect(row.locator("code")).to_have_text(["first", "last"])
    row.get_by_role("link").last.click()
    expect(page.get_by_role("dialog")).to_contain_text("A convention, not a bug")


def test_text_stays_text(visit):
    page = visit("--case markup --case chinese", f"#cell/{quote(ATTACK, safe='()!')}/markup")
    expect(page.locator(".message")).to_have_text(ATTACK)
    expect(page.locator(".tree").first).to_contain_text("<b>x</b>")
    expect(page.locator("img")).to_have_count(0)
    page.goto(page.url.split("#")[0] + "#cell/last/chinese")
    expect(page.locator(".split").first).to_have_text("天气?")


def test_a_huge_tree_is_folded_and_unfolds(visit):
    page = visit("python --case many-classes --case mushroom-7000", "#cell/python/many-classes")
    tree = page.locator(".tree").first
    assert tree.locator(".line").count() < 20
    tree.locator(".split[aria-expanded=false]").first.press("Enter")
    tree.locator(".more").first.press("Enter")
    expect(tree.locator(".leaf")).to_have_count(17)
    page.goto(page.url.replace("many-classes", "mushroom-7000"))
    expect(tree.locator(".split")).to_have_count(5)


def test_light_and_dark(visit):
    pages = [visit("python --case golf", color_scheme=scheme) for scheme in ("light", "dark")]
    colours = [page.evaluate("getComputedStyle(document.body).backgroundColor") for page in pages]
    assert colours == ["rgb(255, 255, 255)", "rgb(20, 23, 28)"]
