"""--predict says how a program classifies a row, where id3check cannot find that out."""

import pytest

from tests.adapters.bridges.python_support import WORDS, WORDS_TREE, refusal, reply
from tests.support import built_in

# Nothing says what `how` is for, so no guess can call it.
NEEDS_A_MODE = """
def id3(data, attributes):
    return grown([row[:-1] for row in data], [row[-1] for row in data], attributes)

def classify(tree, row, how):
    while isinstance(tree, dict):
        [(name, kids)] = tree.items()
        tree = kids[{"exact": row[name], "first": min(kids)}[how]]
    return tree
"""
IN_R = """
id3 <- function(data) {
  y <- data[[ncol(data)]]
  if (length(unique(y)) == 1 || ncol(data) == 1) return(names(which.max(table(y))))
  bits <- function(part) -sum(table(part) * log2(table(part) / length(part)))
  best <- which.min(sapply(data[-ncol(data)], function(x) sum(tapply(y, x, bits))))
  list(test = names(data)[best], kids = lapply(split(data[-best], data[[best]]), id3))
}
descend <- function(row, node, pick) {
  if (is.list(node)) descend(row, node$kids[[pick(row[[node$test]])]], pick) else node
}
"""
IN_MATLAB = """
function tree = stump(X, y)
tree = struct('feature', 1, 'values', unique(X(:, 1))', 'children', {{}});
for value = tree.values
    tree.children{end + 1} = struct('label', mode(y(X(:, 1) == value)));
end
end
"""


def test_a_predict_that_cannot_be_called_is_told_of_the_option(here):
    answer = reply(here, NEEDS_A_MODE)
    assert "predictions" not in answer
    assert "--predict" in answer["how"]["notes"][-1]


def test_the_pinned_predict_is_judged(here):
    answer = reply(here, NEEDS_A_MODE, predict="classify(result, query_dict, 'exact')")
    assert answer["predictions"] == WORDS["labels"]
    assert "notes" not in answer["how"]


def test_it_is_judged_even_if_it_is_never_right(here):
    answer = reply(here, NEEDS_A_MODE, predict="classify(result, query_dict, 'first')")
    assert set(answer["predictions"]) == {"P"}
    assert "check its arguments" in answer["how"]["notes"][0]


def test_a_run_says_that_it_found_no_predict(here):
    answer = reply(here, NEEDS_A_MODE.replace("classify", "descend"))
    assert answer["how"]["notes"][0].startswith("No predict was found")


@pytest.mark.parametrize(
    "call", ["classify(result, query_dict)", "clasify(result, query_dict, 'exact')", "classify("]
)
def test_a_mistake_in_the_pinned_line_is_no_verdict(here, call):
    assert f"`{call}`" in refusal(here, NEEDS_A_MODE, predict=call)


def test_none_leaves_a_working_predict_out(here):
    source = NEEDS_A_MODE.replace("row, how)", "row, how='exact')")
    assert "predictions" in reply(here, source)
    assert "predictions" not in reply(here, source, predict="none")


@pytest.mark.more
def test_in_r(here):
    built_in("r")
    here.write("id3.R", IN_R)
    run = "run id3.R --case one-split --predict"
    assert "Predict called as descend" in here.cli(run, "descend(query, tree, identity)").text
    here.cli(run, "descend(query, tree, function(value) 1)", status=1)
    assert "cannot be used" in here.cli(run, "descent(query, tree, identity)", status=2).text
    assert "once for each row" in here.cli(run, "descend(queries, tree, identity)", status=2).text


@pytest.mark.more
def test_in_matlab(here):
    built_in("matlab")
    here.write("stump.m", IN_MATLAB)
    run = "run stump.m --case one-split --predict"
    branch = "max([1, find(tree.values == query(1))])"
    assert "Predict called as" in here.cli(run, f"tree.children{{{branch}}}.label").text
    here.cli(run, "tree.children{1}.label", status=1)
    assert "cannot be used" in here.cli(run, "descend(tree, query)", status=2).text


@pytest.mark.more
def test_a_pinned_predict_does_not_cost_the_tree(here):
    source = """
        class Sheet:
            def __init__(self, rows):
                self.rows = rows
            def children(self):
                return []
        class Tree:
            def __init__(self, sheet):
                self.sheet = sheet
            def build_tree(self):
                rows = self.sheet.rows
                self.top = grown(rows, [row[-1] for row in rows], range(len(rows[0]) - 1))
            def check(self, row):
                node = self.top
                while isinstance(node, dict):
                    [(column, kids)] = node.items()
                    node = kids[row[column]]
                return node
    """
    got = reply(here, source, predict="model.check(query)")
    assert (got["tree"], got["predictions"]) == (WORDS_TREE, WORDS["labels"])
