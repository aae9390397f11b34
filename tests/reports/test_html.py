"""The HTML report, in headless Chromium."""

import json
import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.specimens.mutants import MUTANTS
from tests.support import REFERENCE_COMMAND, ROOT, Folder, need_program

pytestmark = [pytest.mark.more, pytest.mark.causes]

ATTACK = "</script><img src=x onerror=alert(1)><!--"
PHONE = {"width": 390, "height": 700}
CASES = "golf branch-weights majority-tie one-split split-tie gain-not-gini gain-not-ratio"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=need_program("chromium"), args=["--disable-background-networking"]
        )


@pytest.fixture
def show(browser):
    """Opens a page. Script errors and requests for other files fail the test."""
    trouble, pages = [], []

    def show(path, address="", **options):
        page = browser.new_page(**options)
        pages.append(page)
        page.on("pageerror", lambda error: trouble.append(error))
        page.on(
            "request",
            lambda request: request.url.endswith("report.html") or trouble.append(request.url),
        )
        page.goto((path / "report.html").as_uri() + address)
        return page

    yield show
    for page in pages:
        page.close()
    assert trouble == []


def configure(folder):
    def faulty(name):
        [source] = [mutant.source for mutant in MUTANTS if mutant.name == name]
        return {"command": folder.adapter("", setup=source, name=f"{name}.py")}

    implementations = {
        "last": {"command": f"{REFERENCE_COMMAND} split_tie=last"},
        "shallow": {"command": f"{REFERENCE_COMMAND} max_depth=1"},
        "mute": {"command": f"{REFERENCE_COMMAND} unseen=null"},
        "unweighted": faulty("unweighted"),
        "narrow": faulty("first-64-columns"),
        ATTACK: {"command": folder.adapter(f"reply['error'] = reply['native'] = {ATTACK!r}")},
    }
    folder.write("id3check.yaml", json.dumps({"implementations": implementations}))


@pytest.fixture
def visit(here, show):
    """Opens the report of a run."""

    def visit(words, address="", **options):
        configure(here)
        here.cli(f"run {words} --html report.html", status=None)
        return show(here.path, address, **options)

    return visit


@pytest.fixture(scope="module")
def mixed_run(tmp_path_factory):
    """A bug, a limit and some conventions: one run for all the tests that only look."""
    folder = Folder(tmp_path_factory.mktemp("mixed"))
    configure(folder)
    cases = [f"--case={case}" for case in CASES.split()]
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder.path)
        words = "run unweighted shallow mute last python --html report.html --json run.json"
        folder.cli(words, *cases, status=1)
    return folder


@pytest.fixture
def look(mixed_run, show):
    return lambda address="", **options: show(mixed_run.path, address, **options)


def card(page, name):
    return page.locator("article", has=page.get_by_role("heading", name=name, exact=True))


def case_names(page):
    return page.locator("#verdicts th[scope=row]")


def go(page, address):
    page.goto(page.url.split("#")[0] + address)


def test_it_opens_on_the_causes(look):
    page = look()
    expect(page.locator("#verdicts")).to_be_hidden()
    expect(card(page, "unweighted").locator(".census")).to_contain_text("1 bug,")
    expect(card(page, "python").locator(".census")).to_have_text("no bug found")
    expect(page.locator(".cause.limit .command code")).to_have_text("--declare max_depth=1")
    bug = page.locator("#cards .cause.bug")
    expect(bug.locator(".sentence")).to_contain_text("without weighting")
    bug.get_by_role("link", name="branch-weights").click()
    expect(page.locator("#detail-title")).to_have_text("unweighted on branch-weights")
    page.get_by_role("button", name="Close").click()
    extent = bug.get_by_role("link").first
    cases = int(extent.inner_text().split()[0])
    extent.click()
    expect(page.locator("#verdicts td .badge span")).to_have_text(["wrong"] * cases)
    expect(page.locator("#chosen-cause")).to_contain_text("without weighting")


def test_its_words_are_explained(look):
    page = look()
    expect(page.locator("#terms")).to_contain_text("in a way that ID3 allows")
    expect(page.locator("#terms")).to_contain_text("There is nothing to repair")
    go(page, "#dialects")
    cell = page.locator("#dialect-table td", has_text="first_in_node")
    expect(cell).to_contain_text("appears first among the node's rows")


def test_a_change_from_the_baseline_is_listed_and_explained(here, visit):
    here.cli("run --case golf --baseline b.yaml --update-baseline --command", REFERENCE_COMMAND)
    page = visit(f'--case golf --baseline b.yaml --command "{REFERENCE_COMMAND} max_depth=1"')
    expect(page.locator("#changes h3")).to_have_text("1 worse than the baseline")
    page.locator("#changes h3 a").click()
    expect(page.locator("#legend")).to_contain_text("results that were accepted earlier")
    page.locator("#verdicts a").click()
    expect(page.get_by_role("dialog")).to_contain_text("records no difference on this case")


def test_the_matrix_and_its_filters(visit):
    page = visit("python last shallow --case golf --case split-tie --case one-row", "#matrix")
    expect(page.locator(".score strong")).to_have_text(["3/3", "3/3", "2/3"])
    expect(page.locator("#verdicts td a")).to_have_count(9)
    page.get_by_label("Verdict").first.select_option("wrong")
    expect(case_names(page)).to_have_text(["golf"])
    page.get_by_label("Verdict").first.select_option("")
    page.get_by_label("Cause").select_option("split_tie")
    expect(case_names(page)).to_have_text(["split-tie"])


def test_filters_are_in_the_address(look):
    page = look("#matrix")
    page.locator("select[name=implementation]").select_option("shallow")
    page.locator("select[name=folder]").select_option("articles")
    assert page.url.endswith("#matrix?implementation=shallow&folder=articles")
    page.reload()
    expect(page.locator("#verdicts thead th")).to_have_text(["case", "shallow"])
    expect(case_names(page)).to_have_text(["golf"])


def test_closing_a_cell_leaves_no_dead_step(look):
    page = look("#causes")
    go(page, "#matrix?verdict=wrong")
    page.locator("#verdicts a").first.click()
    page.reload()
    page.get_by_role("button", name="Close").click()
    expect(page).to_have_url(re.compile(r"#matrix\?verdict=wrong$"))
    page.go_back()
    expect(page.locator("#cards")).to_be_visible()


def test_an_unknown_address_says_so(look):
    page = look()
    for address in ("#cell/nobody/golf", "#matrix?cause=99", "#matrix?colour=red", "#%"):
        go(page, address)
        expect(page.get_by_role("alert")).to_contain_text(f"nothing at {address}")
        go(page, "#matrix")
        expect(page.get_by_role("alert")).to_be_hidden()


def test_a_cell_opens_by_keyboard_and_has_an_address(visit):
    page = visit("python shallow --case golf --case sns", "#matrix")
    page.locator("input[name=case]").focus()
    for key in ("Tab", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("At outlook=rain, shallow makes a leaf of 5 rows")
    assert page.url.endswith("#cell/shallow/golf")
    expect(dialog.locator(".here")).to_contain_text(["windy?", "P"])
    expect(dialog.locator(".rows").first.locator("tbody tr")).to_have_count(5)
    expect(dialog).to_contain_text("0.970950594")
    expect(dialog.locator(".command")).to_contain_text("id3check explain shallow golf")
    page.keyboard.press("Escape")
    expect(page).to_have_url(re.compile("#matrix$"))
    expect(dialog).to_be_hidden()
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#detail-title")).to_contain_text("shallow on sns")
    page.reload()
    expect(page.locator("#detail-title")).to_contain_text("shallow on sns")


def test_a_cell_leads_with_its_cause_and_shows_the_working(look):
    dialog = look("#cell/unweighted/branch-weights").get_by_role("dialog")
    expect(dialog).to_contain_text(
        re.compile("without weighting.*On this case.*What it was made to test")
    )
    expect(dialog.locator(".sum")).to_have_text(
        [
            "gain = 1.500 - (2/4 x 1.000 + 2/4 x 0.000) = 1.000",
            "gain = 1.500 - (3/4 x 0.918 + 1/4 x 0.000) = 0.811",
        ]
    )
    expect(dialog).to_contain_text("The working for a, chosen by the program")
    assert "id3check explain unweighted branch-weights" in dialog.locator("textarea").input_value()


def test_a_convention_about_unseen_values_is_quiet(look):
    page = look("#matrix?implementation=mute&case=golf")
    expect(page.locator("#verdicts .badge.same")).to_contain_text("same but for unseen values")
    page.locator("#verdicts a").click()
    expect(page.locator(".tree")).to_have_count(1)
    expect(page.locator(".mark")).to_contain_text("the query leads here")
    expect(page.locator("textarea")).to_have_count(0)


def test_the_replay_can_be_copied(look):
    page = look("#cell/shallow/golf", permissions=["clipboard-read", "clipboard-write"])
    page.locator("dialog .command button").click()
    expect(page.locator("dialog .command button")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "id3check explain shallow golf"


def test_it_fits_a_phone(look):
    page = look(viewport=PHONE)
    for address in ("#causes", "#dialects", "#matrix"):
        go(page, address)
        expect(page.locator(f"{address}-view")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.locator("#verdicts a").last.click()
    expect(page.get_by_role("dialog")).to_be_in_viewport(ratio=1)
    go(page, "#cell/unweighted/branch-weights")
    expect(page.locator("#detail-title")).to_contain_text("unweighted")
    assert page.get_by_role("dialog").evaluate("box => box.scrollWidth <= box.clientWidth")


def test_headers_stick(look):
    page = look("#matrix", viewport=PHONE | {"height": 250})
    page.locator("#verdicts a").last.scroll_into_view_if_needed()
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    expect(page.locator("#verdicts a").first).not_to_be_in_viewport()
    expect(page.locator("#verdicts thead th").last).to_be_in_viewport(ratio=0.9)
    expect(case_names(page).last).to_be_in_viewport(ratio=0.9)


def test_the_names_of_causes_are_not_cut(look):
    names = look("#matrix").locator("#verdicts td a")
    expect(names.filter(has_text="unweighted-mean").first).to_be_visible()
    assert names.evaluate_all("links => links.every(a => a.scrollWidth <= a.clientWidth)")


def luminance(colour):
    shares = [int(part) / 255 for part in re.findall(r"\d+", colour)]
    linear = [x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in shares]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize(
    ("scheme", "background"), [("light", "rgb(255, 255, 255)"), ("dark", "rgb(20, 23, 28)")]
)
def test_dimmed_cells_can_be_read_in_light_and_dark(look, scheme, background):
    page = look("#matrix?verdict=wrong", color_scheme=scheme)
    expect(page.locator("body")).to_have_css("background-color", background)
    styles = page.locator(".filtered, .filtered *").evaluate_all(
        "all => all.map(one => getComputedStyle(one)).map(s => [s.color, s.opacity])"
    )
    assert styles
    for colour, opacity in styles:
        darker, lighter = sorted([luminance(colour), luminance(background)])
        assert opacity == "1"
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5


def test_the_dialect_table_links_to_witnesses(visit):
    page = visit("python last --case split-tie --case zero-gain", "#dialects")
    rows = page.locator("#dialect-table tbody tr")
    expect(rows.locator("th")).to_contain_text(["split_tie", "zero_gain"])
    expect(rows).to_have_count(2)
    expect(rows.first.locator("code")).to_have_text(["first", "last"])
    rows.first.get_by_role("link").last.click()
    expect(page.get_by_role("dialog")).to_contain_text("A convention, not a bug")
    expect(page.locator(".mark")).to_contain_text(["the same place", "they differ here"])


def test_a_bug_is_not_shown_as_a_criterion(look):
    row = look("#dialects").locator("#dialect-table tr", has_text="criterion")
    expect(row.locator("td").first).to_have_text("no case settles it")
    expect(row.locator("td").last.locator("code")).to_have_text("gain")


def test_text_stays_text(visit):
    address = f"#cell/{quote(ATTACK, safe='()!')}/markup"
    page = visit(f"last '{ATTACK}' --case markup --case chinese", address)
    expect(page.locator(".message")).to_have_text(ATTACK)
    expect(page.locator(".tree").first).to_contain_text("<b>x</b>")
    page.get_by_role("dialog").get_by_role("link").first.click()
    expect(page.locator("#verdicts thead th")).to_have_text(["case", ATTACK])
    expect(page.locator("img")).to_have_count(0)
    go(page, "#cell/last/chinese")
    expect(page.locator(".split").first).to_have_text("天气?")


def test_a_huge_tree_is_folded_and_unfolds(visit):
    page = visit("python --case many-classes --case mushroom-7000", "#cell/python/many-classes")
    tree = page.locator(".tree").first
    assert tree.locator(".line").count() < 20
    tree.locator(".split[aria-expanded=false]").first.press("Enter")
    tree.locator(".more").first.press("Enter")
    expect(tree.locator(".leaf")).to_have_count(17)
    expect(tree.locator(".line", has=page.locator(".leaf")).nth(12)).to_be_focused()
    page.get_by_role("button", name="Unfold all").click()
    expect(tree.locator(".more, [aria-expanded=false]")).to_have_count(0)
    go(page, "#cell/python/mushroom-7000")
    expect(tree.locator(".split")).to_have_count(5)


def test_the_top_of_a_deep_tree_can_be_shown(visit):
    page = visit(f'--case deep-12 --command "{REFERENCE_COMMAND} max_depth=10"', "#matrix")
    page.locator("#verdicts a").click()
    splits = page.locator(".tree").last.locator(".way")
    expect(splits).to_have_count(7)
    page.get_by_role("button", name="Show from the root").last.click()
    expect(splits).to_have_count(10)


def test_the_rows_show_the_column_at_fault(visit):
    page = visit("narrow --case many-columns", "#cell/narrow/many-columns")
    due = page.locator(".here .split").first.inner_text().removesuffix("?")
    expect(page.locator("th.rival").get_by_text(due, exact=True)).to_have_count(1)
    expect(page.get_by_role("dialog")).to_contain_text("more columns")


def test_thresholds_and_the_declared_tree(here, visit):
    rows = [[dose, label] for dose, label in zip("1234567", "NNPPPNP", strict=True)]
    here.write("doses.yaml", json.dumps({"features": ["dose"], "numeric": ["dose"], "rows": rows}))
    page = visit(
        "shallow --accepts features=both --declare max_depth=2 --fixtures doses.yaml",
        "#cell/shallow/doses",
    )
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("The reference's tree, under the same declaration")
    expect(dialog.locator(".tree").first.locator(".edge")).to_have_text(
        ["<= 2.5", "> 2.5", "<= 5.5", "> 5.5"]
    )
    expect(dialog.locator(".here .edge")).to_have_text(["> 2.5", "> 2.5"])
    expect(dialog).to_contain_text("The working for dose <= 5.5, chosen by the reference")


def test_what_was_not_judged_is_said(here, visit):
    here.write("a.py", "def (:")
    here.write("b.py", "import absent_library")
    page = visit("a.py b.py --case golf")
    expect(card(page, "a.py")).to_contain_text("SyntaxError")
    expect(card(page, "b.py")).to_contain_text("absent_library")
    expect(page.locator(".outcome")).to_contain_text("Incomplete")
    page = visit("python --accepts classes=2 --case golf --case iris")
    expect(card(page, "python")).to_contain_text("Accepts classes=2")
    expect(card(page, "python")).to_contain_text("1 case skipped, such as iris")
    go(page, "#cell/python/iris")
    expect(page.get_by_role("dialog")).to_contain_text("neither a pass nor a failure")


def test_a_class_fits_on_one_screen(here, mixed_run, show):
    run = mixed_run.json("run.json")
    copies = range(6)
    run["implementations"] = {
        f"{name}{n}": info for name, info in run["implementations"].items() for n in copies
    }
    for key in ("results", "causes"):
        run[key] = [
            item | {"implementation": f"{item['implementation']}{n}"}
            for item in run[key]
            for n in copies
        ]
    here.write("class.json", json.dumps(run))
    here.cli("report class.json --html report.html", status=1)
    page = show(here.path)
    expect(page.locator("#cards .cause.bug:visible")).to_have_count(6)
    expect(page.locator("#cards .cause.convention:visible")).to_have_count(0)
    go(page, "#matrix")
    expect(page.locator("#verdicts thead th").nth(30)).to_be_in_viewport()


def test_a_released_result_file_opens_whole(here, show):
    released = ROOT / "tests/released/result.json"
    here.cli("report --html report.html", str(released), status=None)
    page = show(here.path)
    expect(page.locator("#cards .cause").first).to_be_visible()
    expect(page.locator(".facts")).to_contain_text(re.compile(r"Same predictions: \d"))
    for result in json.loads(released.read_text())["results"]:
        go(page, f"#cell/{result['implementation']}/{result['case']}")
        expect(page.locator("dialog header .badge span")).to_have_text(result["verdict"])
        expect(page.locator("#detail-title")).to_contain_text(result["case"])
