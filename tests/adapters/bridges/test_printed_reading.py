"""What is read from a program's output is the tree that it printed, or nothing."""

import random
from contextlib import suppress

import pytest

from id3check.adapters.bridges.errors import BlockedError
from id3check.adapters.bridges.printed.crash import error_line
from id3check.adapters.bridges.printed.probes import nested_probes, one_class_probe
from id3check.adapters.bridges.printed.program import Printout
from id3check.adapters.bridges.printed.reader import find_reader
from id3check.adapters.bridges.printed.words import Words
from id3check.adapters.bridges.table import Table
from tests.adapters.bridges import printing_id3 as id3
from tests.adapters.bridges.printing_id3 import STYLES

every_style = pytest.mark.parametrize("style", STYLES)


def run_on(table, show, change=lambda tree: tree, chatter=False):
    """The run, and the tree that was printed in it."""
    words = Words(table)
    names = [*words.table.features, "class"]
    records = zip(words.table.rows, words.table.labels, strict=True)
    rows = [dict(zip(names, [*row, label], strict=True)) for row, label in records]
    tree = change(id3.grow(rows, sorted(names[:-1])))
    text = id3.with_chatter(show(tree), rows, names[:-1]) if chatter else show(tree)
    return Printout(words, 0, plain(text) + "\n", ""), as_protocol(tree)


def plain(text):
    return text.replace("\x1b[1M", "").replace("\x1b[0M", "")


def as_protocol(node):
    if id3.is_leaf(node):
        return {"label": node}
    return {"feature": node[0], "branches": {v: as_protocol(c) for v, c in node[1].items()}}


def reader_of(show, **habits):
    runs = [run_on(table, show, **habits)[0] for table in nested_probes(None)]
    leaf, _ = run_on(one_class_probe(), show, chatter=habits.get("chatter", False))
    return find_reader(runs, None).with_leaf_of(leaf)


def tables(count):
    chance = random.Random(3)
    for _ in range(count):
        features = chance.sample("abcde", chance.randint(1, 5))
        rows = [chance.choices("xyz", k=len(features)) for _ in range(chance.randint(1, 14))]
        yield Table(features, "class", rows, chance.choices("PQR", k=len(rows)), [])


def at_a_random_split(change, chance):
    def changed(tree):
        nodes = [tree, *(node for _, node in id3.branches(tree))]
        if splits := [node for node in nodes if not id3.is_leaf(node)]:
            feature, children = chance.choice(splits)
            change(feature, children, chance.choice(list(children)))
        return tree

    return changed


FAULTS = {
    "missing-branch": lambda feature, children, value: children.pop(value),
    "null-leaf": lambda feature, children, value: children.update({value: None}),
    "repeated-feature": lambda feature, children, value: children.update(
        {value: (feature, {value: children[value]})}
    ),
    "another-name": lambda feature, children, value: children.update(
        {value: children[value] if id3.is_leaf(children[value]) else (feature, children[value][1])}
    ),
}


@every_style
@pytest.mark.parametrize("chatter", [False, True])
def test_every_style_is_read(style, chatter):
    reader = reader_of(STYLES[style], chatter=chatter)
    for table in tables(15):
        run, printed = run_on(table, STYLES[style], chatter=chatter)
        assert reader.read(run) == printed


@every_style
def test_a_faulty_tree_is_read_as_it_is_or_not_at_all(style):
    reader = reader_of(STYLES[style])
    chance = random.Random(5)
    read = 0
    for name, fault in FAULTS.items():
        for table in tables(25):
            run, printed = run_on(table, STYLES[style], at_a_random_split(fault, chance))
            with suppress(BlockedError):
                tree = reader.read(run)
                read += 1
                # A split with no branches leaves no trace in rules, and looks like a null leaf.
                assert tree == printed or "'branches': {}" in str(printed), (name, run.output)
    assert read > 25


@every_style
def test_an_output_that_is_cut_short_gives_no_other_tree(style):
    reader = reader_of(STYLES[style])
    for table in tables(4):
        run, printed = run_on(table, STYLES[style])
        for length in range(0, len(run.output), len(run.output) // 40 + 1):
            with suppress(BlockedError):
                assert reader.read(Printout(run.words, 0, run.output[:length], "")) == printed


def read_bars(text):
    rows = [["x", "u"], ["x", "v"], ["y", "w"], ["z", "u"]]
    words = Words(Table(["a", "b"], "class", rows, ["P", "N", "N", "P"], []))
    for name, word in {"A": "feat00", "B": "feat01", "P": "kind01", "N": "kind00"}.items():
        text = text.replace(name, word)
    for column, values in enumerate(["xyz", "uvw"]):
        for code, value in enumerate(values):
            text = text.replace(f"={value}", f" = val0{column}x0{code}")
    run = Printout(words, 0, text.replace(";", "\n") + "\n", "")
    return words.restored_tree(reader_of(id3.bars).read(run))


@pytest.mark.parametrize("nothing", ["", ": null", ": unknown"])
def test_a_branch_that_no_row_takes_may_have_no_class(nothing):
    tree = read_bars(f"A=x;| B=u: P;| B=v: N;| B=w{nothing};A=y: N;A=z: P")
    assert tree["branches"]["x"]["branches"]["w"] == {"label": None}


def test_null_and_missing_branches_reach_the_judge():
    assert read_bars("A=x;| B=u: P;A=y: null;A=z: P")["branches"] == {
        "x": {"feature": "b", "branches": {"u": {"label": "P"}}},
        "y": {"label": None},
        "z": {"label": "P"},
    }


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("A=x;A=y: N;A=z: P", "no class or split follows"),
        ("A=x;| B=u: P;| and 1 more;A=y: N;A=z: P", "may hold"),
        ("A=x;| B=u: P;| ...;A=y: N;A=z: P", "may stand for"),
        ("A=x: P ...;A=y: N;A=z: P", "may stand for"),
        ("A=y: N;A=z: P;A=x: P;| truncated branch", "may stand for"),
        ("A=x;| B=u: P;| B=v: N;A=y: N", "cut short"),
        ("A=x: P/N;A=y: N;A=z: P", "belongs to no branch"),
        ("A=x;| A=x: P;A=y: N;A=z: P", "comes twice"),
        ("cannot handle P", "a leaf or a message"),
        ("", "no tree"),
    ],
)
def test_doubt_is_named(text, reason):
    with pytest.raises(BlockedError, match=reason):
        read_bars(text)


def with_else(tree):
    lines = id3.bars(tree).splitlines()
    return "\n".join([*lines[:-1], "else:" + lines[-1].rpartition(":")[2]])


def with_sorted_conditions(tree):
    return "\n".join(
        f"{' & '.join(map('='.join, sorted(path)))} -> {node}"
        for path, node in id3.branches(tree)
        if id3.is_leaf(node)
    )


def level_by_level(tree):
    return "\n".join(sorted(id3.bars(tree).splitlines(), key=lambda line: line.count("|")))


@pytest.mark.parametrize(
    "show",
    [
        with_else,
        with_sorted_conditions,
        level_by_level,
        lambda tree: "\n".join(reversed(id3.bars(tree).splitlines())),
        lambda tree: "\n".join(rule for rule in id3.rules(tree).splitlines() if "kind01" in rule),
        lambda tree: "\n".join(
            line for line in id3.values_below(tree).split("\n") if "x" not in line
        ),
    ],
    ids=["else", "sorted-conditions", "levels", "upside-down", "rules-of-one-class", "no-values"],
)
def test_a_misleading_style_is_not_taken_for_a_faulty_tree(show):
    with pytest.raises(BlockedError):
        reader_of(show)


def test_a_rule_that_joins_two_branches_is_not_a_feature_tested_twice():
    table = Table(["a"], "class", [["x"], ["y"], ["z"]], list("PPN"), [])
    text = "IF feat00 is val00x00 OR feat00 is val00x01 THEN kind01\n"
    run = Printout(Words(table), 0, text + "IF feat00 is val00x02 THEN kind00\nIF\n", "")
    with pytest.raises(BlockedError, match="may join two branches"):
        reader_of(id3.rules).read(run)


def test_graphviz_nodes_that_share_a_name_are_not_merged():
    def show(tree):
        return id3.graphviz(tree, lambda node, _: node if id3.is_leaf(node) else node[0])

    rows = [["x", "s"], ["x", "t"], ["y", "u"], ["y", "v"]]
    table = Table(["a", "b"], "class", rows, list("PNPN"), [])
    left = ("feat01", {"val01x00": "kind01", "val01x01": "kind00"})
    right = ("feat01", {"val01x02": "kind01", "val01x03": "kind00"})
    run, _ = run_on(table, show, lambda _: ("feat00", {"val00x00": left, "val00x01": right}))
    with pytest.raises(BlockedError, match="a name of its own"):
        reader_of(show).read(run)


def test_a_branch_for_a_code_that_no_row_has_is_named_by_that_code():
    words = Words(Table(["a"], "class", [["x"]], ["P"], []))
    tree = {"feature": "feat00", "branches": {"val00x02": {"label": "kind00"}}}
    assert words.restored_tree(tree)["branches"] == {"<code 2>": {"label": "P"}}


def test_renaming_keeps_the_sort_order():
    texts = [str(number) for number in range(120)] + ["", "é", "Z", "a,b"]
    words = Words(Table(["b", "a"], "class", [[text, "x"] for text in texts], texts, []))
    assert words.table.features == ["feat001", "feat000"]
    for column in ([row[0] for row in words.table.rows], words.table.labels):
        assert [words.restored(word) for word in sorted(column)] == sorted(texts)


@pytest.mark.parametrize(
    ("status", "errors", "line"),
    [
        (
            1,
            'Exception in thread "main" java.lang.IndexOutOfBoundsException: Index 0\n'
            "\tat java.base/java.util.ArrayList.get(ArrayList.java:427)\n"
            "\tat trees.Id3.grow(Id3.java:12)\n\tat trees.Id3.main(Id3.java:40)\n",
            "java.lang.IndexOutOfBoundsException: Index 0 (Id3.java, line 12, in grow)",
        ),
        (
            1,
            "/home/id3.js:7\n  a.b\n  ^\n\nTypeError: a is undefined\n"
            "    at grow (/home/id3.js:7:3)\n    at node:internal/main/run:28:49\n",
            "TypeError: a is undefined (id3.js, line 7, in grow)",
        ),
        (
            101,
            "thread 'main' panicked at src/main.rs:9:5:\nno rows\nnote: run with ...\n",
            "no rows (main.rs, line 9)",
        ),
        (-6, "terminate called after throwing\n  what():  map::at\n", "map::at"),
        (-11, "", "it was killed by signal 11 (Segmentation fault)"),
        (2, "reading\nno such column\n", "it exited with status 2: no such column"),
    ],
)
def test_a_crash_has_its_own_line_and_place(status, errors, line):
    assert error_line(Printout(Words(one_class_probe()), status, "", errors)) == line
