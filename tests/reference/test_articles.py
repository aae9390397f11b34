"""What the articles claim, and what is wrong with their programs."""

import pytest

from id3check.fuzz.shrink import drop_columns, drop_rows
from id3check.judge.verdict import PASSING, judge
from id3check.spec.site import Site
from id3check.suite.loading import shipped_case
from id3ref.gain import best_of
from reference.built_ins import R_FAULTS, r_with_only
from tests.support import built_in


def reply_of(name, case_id):
    with built_in(name).started() as subject:
        return subject.ask(shipped_case(case_id))


@pytest.mark.parametrize("name", ["python", "csharp"])
def test_the_mushroom_experiment(name):
    reply, expect = reply_of(name, "mushroom-7000"), shipped_case("mushroom-7000").expect
    assert reply.tree == expect.tree
    misses = [
        pair for pair in zip(expect.classes, reply.predictions, strict=True) if pair[0] != pair[1]
    ]
    assert misses == [("edible", "poisonous")] * 4


def test_the_mushroom_subset_keeps_what_makes_it_hard():
    case = shipped_case("mushroom-subset")
    assert "?" in case.table.values["stalk-root"]
    assert len(case.table.values["veil-type"]) == 1
    sites = [
        site for site, node in Site.root_of(case.table).follow(case.reference_tree) if node.feature
    ]
    assert any(len(best_of(site.splits)) > 1 for site in sites)


def test_matlab_builds_the_textbook_tree():
    assert reply_of("matlab", "golf-coded").tree == shipped_case("golf-coded").expect.tree


def test_r_as_published_fails_but_still_reports_its_figures():
    with built_in("r").started() as subject:
        iris, sns, coded = (
            subject.ask(shipped_case(name)) for name in ("iris", "sns", "sns-coded")
        )
    assert None not in (iris.error, sns.error, coded.error)
    assert (iris.root, sns.root, coded.root) == ("Petal.Length", None, "posts")
    assert sns.entropy == pytest.approx(0.8812909)


def test_r_repaired_gives_the_known_column_on_sns():
    column = [line.split('"')[1] for line in reply_of("r-repaired", "sns").native.splitlines()[1:]]
    assert column == ["friends", "yes", "yes", "posts", "real_photo", "no", "no"]


def test_r_sorts_by_code_point_whatever_the_locale(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    assert reply_of("r-repaired", "majority-tie-collation").tree.branches["x"].label == "Yes"


@pytest.mark.parametrize("fault", R_FAULTS)
@pytest.mark.more
def test_each_r_fault_shows_alone_on_a_table_that_cannot_shrink(fault):
    case = shipped_case(f"r-{fault}")
    with built_in("r-repaired").started() as repaired, r_with_only(fault).started() as faulty:

        def fails(candidate):
            return judge(candidate, faulty.ask(candidate)).verdict not in PASSING

        assert judge(case, repaired.ask(case)).verdict in PASSING
        assert fails(case)
        assert drop_columns(drop_rows(case, fails), fails).table == case.table
