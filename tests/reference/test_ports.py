"""The ports reply as the published listings do."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from id3check.suite import generators
from id3check.suite.loading import load_suite, shipped_case
from reference.built_ins import R_FAULTS
from reference.listings import find_listing
from reference.recording import LANGUAGES, RECORDS, essentials, listing_sha256, small_cases
from tests.support import ARTICLES, LARGE_CASES, built_in

# The published R program gets furthest on digits, so they have a double share.
KINDS = (
    *(generators.plain, generators.exact_ties, generators.zero_gain, generators.conflicting_rows),
    *(generators.digits, generators.digits, generators.awkward_text, generators.degenerate),
)
needs_articles = pytest.mark.skipif(ARTICLES is None, reason="no ARTICLES folder was given")


def replies(implementation, cases):
    with implementation.started() as subject:
        return {case.id: essentials(subject.ask(case)) for case in cases}


def recorded(name):
    return json.loads((RECORDS / f"{name}.json").read_text())


@pytest.mark.parametrize("name", LANGUAGES)
def test_port_replies_as_recorded(name):
    assert replies(built_in(name), small_cases()) == recorded(name)["replies"]


@needs_articles
@pytest.mark.parametrize("name", LANGUAGES)
@pytest.mark.parametrize("is_large", [False, pytest.param(True, marks=pytest.mark.long)])
@pytest.mark.more
def test_port_replies_as_the_listing(name, is_large):
    cases = [case for case in load_suite() if not case.table.numeric]
    cases += [generators.generate("ports", index, KINDS) for index in range(300)]
    cases = [case for case in cases if (case.id in LARGE_CASES) == is_large]
    both = [built_in(name), built_in(name, ARTICLES)]
    with ThreadPoolExecutor() as pool:
        port, listing = pool.map(replies, both, [cases, cases])
    assert port == listing
    assert listing_sha256(name, ARTICLES) == recorded(name)["listing_sha256"]


@needs_articles
def test_the_listing_really_is_what_runs(here):
    built_in("csharp")
    altered = (ARTICLES / "csharp.txt").read_text("utf-8").replace("[UNKNOWN]", "[ALTERED]")
    here.write("saved/any-name.txt", altered)
    assert here.verdicts("run csharp --case one-split --articles saved", status=1) == {
        "one-split": "wrong"
    }
    assert here.json("out.json")["results"][0]["source"] == "listing"


def test_a_folder_without_the_article_is_an_error(here):
    built_in("csharp")
    assert "holds the csharp article" in here.cli("run csharp --articles .", status=2).text


# What to find in the published R listing, and what to put in its place.
R_REPAIRS = {
    "level-count": (r"in 1:classCount\)", "in 1:length(classCount))"),
    "level-value": (r"Feature\[j\]\)", "classCount[j])"),
    "text-arithmetic": (r"\*1\.0\)/nrow", ")/nrow"),
    "no-positive-gain": (r"bestFeature=-1", "bestFeature=1"),
    "overwritten-table": (
        r"(?s)dataSet( = splitDataSet.*?)dataSet=dataSet(\[,-bestFeature.*?createTree\()dataSet",
        r"part\1part=part\2part",
    ),
    "dropped-dimension": (r"\[,-bestFeature\]", "[,-bestFeature,drop=FALSE]"),
}


@needs_articles
@pytest.mark.more
def test_r_repaired_is_the_listing_with_its_six_repairs(here):
    assert R_REPAIRS.keys() == R_FAULTS.keys()
    listing = find_listing("r", ARTICLES)["listing.R"]
    for pattern, repair in R_REPAIRS.values():
        listing, changes = re.subn(pattern, repair, listing)
        assert changes == 1, pattern
    here.write("listing.R", listing)
    port = built_in("r-repaired")
    environment = {"ID3_LISTING": str(here.path)}
    repaired = replace(port, entry=port.entry.model_copy(update={"environment": environment}))
    cases = small_cases() + [generators.generate("ports", index, KINDS) for index in range(100)]
    cases.append(shipped_case("mushroom-subset"))
    assert replies(port, cases) == replies(repaired, cases)
    here.write("listing.R", listing.replace("bestFeature=1", "bestFeature=-1"))
    assert replies(port, cases[:40]) != replies(repaired, cases[:40])
