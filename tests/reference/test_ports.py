"""The ports reply as the published listings do."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from id3check.suite import generators
from id3check.suite.loading import load_suite
from scripts.record_listings import LANGUAGES, RECORDS, essentials, listing_sha256, small_cases
from tests.support import ARTICLES, built_in

# The published R program gets furthest on digits, so they have a double share.
KINDS = (
    *(generators.plain, generators.exact_ties, generators.zero_gain, generators.conflicting_rows),
    *(generators.digits, generators.digits, generators.awkward_text, generators.degenerate),
)
needs_articles = pytest.mark.skipif(ARTICLES is None, reason="no ARTICLES folder was given")


def replies(implementation, cases):
    with implementation.worker() as worker:
        return {case.id: essentials(worker.ask(case)) for case in cases}


def recorded(name):
    return json.loads((RECORDS / f"{name}.json").read_text())


@pytest.mark.parametrize("name", LANGUAGES)
def test_port_replies_as_recorded(name):
    assert replies(built_in(name), small_cases()) == recorded(name)["replies"]


@needs_articles
@pytest.mark.parametrize("name", LANGUAGES)
def test_port_replies_as_the_listing(name):
    cases = load_suite() + [generators.generate("ports", index, KINDS) for index in range(300)]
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
