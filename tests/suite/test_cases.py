"""Case files: what loads, and what is refused with file, line and cause."""

import pytest
import yaml

from id3check.plumbing.yaml_text import Document
from id3check.spec.case import Case
from id3check.suite.case_file import case_files, write_case_files
from id3check.suite.generators import AWKWARD
from id3check.suite.loading import find_case, shipped_case, shipped_files
from id3ref import Table

BOMB = "a: &a [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"{new}: &{new} [{', '.join([f'*{old}'] * 9)}]\n"
    for old, new in zip("abcdefghi", "bcdefghij", strict=True)
)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("features: [a]\nrows:\n  - [x, P]\n  - [y]\n", 4, "has 1 cell, but needs 2"),
        ("features: [a]\nrows: [[x, P]]\nqueries:\n  - [x, P]\n", 4, "needs 1"),
        ("features:\n  - a\n  - a\nrows: [[x, x, P]]\n", 3, "'a' is repeated"),
        ("features: [a]\ntarget: a\nrows: [[x, P]]\n", 2, "'a' is repeated"),
        ("features: [a]\nrows: [[x, P]]\nrows: [[y, N]]\n", 3, "the key 'rows' is repeated"),
        ("features: [a]\nrow: [[x, P]]\n", 2, "unknown key 'row' (did you mean 'rows'?)"),
        ("features: [a]\nrows: [[x, P]]\nexpect:\n  tre: 1\n", 4, "unknown key 'tre'"),
        ("features: [a]\nrows: []\n", 2, "no rows"),
        ("features: [a]\nrows:\n", 2, "no rows"),
        ("features: [a]\n", 1, "'rows' is missing"),
        ("features: [a]\nrows:\n  - [[x], P]\n", 3, "must be text"),
        ("features: [a]\nrows:\n  - x, P\n", 3, "must be a list"),
        ("features: [a]\nrows: ../secret.csv\n", 2, "no file"),
        ("features: [a]\nrows:\n\t- [x, P]\n", 3, "a tab"),
        ("features: [a\nrows: [[x, P]]\n", 2, "expected"),
        ("features: [a]\nrows: [[x, P]]\n---\nfeatures: [b]\n", 4, "second document"),
        ("features: &f [*f]\n", 1, "no anchor"),
        ("- a\n", 1, "must be a mapping"),
        ("", 1, "empty"),
        ("[" * 100_000, 1, "nest"),
        (BOMB, 7, "alias"),
        ("features: [a]\nrows: [[é, P]]\n".encode("cp1252"), 2, "UTF-8"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_malformed_case(here, text, line, cause):
    here.write("bad.yaml", text)
    result = here.cli("run python --fixtures bad.yaml", status=2)
    assert f"bad.yaml:{line}: " in result.text
    assert cause in result.text


def test_a_repeated_id(here):
    here.write("cases/a.yaml", "features: []\nrows: [[P]]\n")
    here.write("cases/b.yaml", "features: []\nid: a\nrows: [[P]]\n")
    assert (
        "b.yaml:2: the id 'a' is repeated" in here.cli("run python --fixtures cases", status=2).text
    )


def test_nothing_to_judge_is_not_a_pass(here):
    assert "no case" in here.cli("run python --fixtures .", status=2).text
    assert "no case" in here.cli("run python --case golf --shard 2/2", status=2).text
    refuser = here.adapter("reply = {'id': reply['id'], 'unsupported': 'never'}")
    assert "no case was judged" in here.cli("run --case golf --command", refuser, status=2).text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_scalars_load_as_typed(here, encoding):
    text = "features: [on]\r\nrows:\r\n- &r [010, no]\r\n- [1.0, ~]\r\n- [null, 是]\r\n- *r\r\n"
    here.write("a.yml", text.encode(encoding))
    case = find_case("a.yml")
    assert (case.id, case.table.features) == ("a", ("on",))
    assert case.table.records == [("010", "no"), ("1.0", "~"), ("null", "是"), ("010", "no")]


@pytest.mark.parametrize("copies", [1, 1500])
def test_a_written_case_reads_back(here, copies):
    words = [
        *AWKWARD,
        "\r",
        "\x00",
        "\x85",
        "\ufeff",
        "- a",
        "a: b",
        "#",
        "~",
        "y",
        "0o7",
        "=",
        "<<",
    ]
    table = Table.of(["yes"], [[word, word] for word in words] * copies)
    write_case_files(case_files(here.path / "a.yaml", Case("a", table, (("?",),))))
    assert (find_case("a.yaml").table, find_case("a.yaml").queries) == (table, (("?",),))


@pytest.mark.parametrize("name", shipped_files())
def test_a_shipped_case_reads_alike_in_any_yaml_reader(name):
    path = shipped_files()[name]
    typed, text = yaml.load(path.read_bytes(), yaml.CSafeLoader), Document(path).data
    for key in ("features", "target", "rows", "queries"):
        assert typed.get(key) == text.get(key)
    assert shipped_case(name).id == name
    assert shipped_case(name).about


def test_derived_queries_meet_no_branch_in_every_way():
    queries = Case("a", shipped_case("absent-value").table).queries
    assert {("x", "u"), ("x", "w"), ("unseen", "u"), ("x", "unseen"), ("y", "unseen")} <= set(
        queries
    )
    assert len(Case("a", shipped_case("mushroom-7000").table).queries) <= 254


STALE = """
stale = globals().get("tree_before") if request["features"] == globals().get("names") else None
tree_before, names = reply["tree"], request["features"]
reply.update(tree=stale or reply["tree"], predictions=None)
"""


@pytest.mark.parametrize(
    "words",
    [
        "run --case 'refit*' --jobs 3",
        "run --case 'refit*' --shard 2/3",
        "run --case refit-2",
        "explain refit-2",
    ],
)
def test_earlier_fits_are_made_however_the_run_is_divided(here, words):
    here.cli(words, "--command", here.adapter(STALE), status=1)


@pytest.mark.parametrize(
    ("after", "cause"), [("[a]", "before itself"), ("[b]", "before itself"), ("[c]", "no case")]
)
def test_an_impossible_order_of_fits(here, after, cause):
    here.write("a.yaml", f"features: []\nrows: [[P]]\nafter: {after}\n")
    here.write("b.yaml", "features: []\nrows: [[P]]\nafter: [a]\n")
    assert cause in here.cli("run python --fixtures a.yaml", status=2).text
