"""Which calls of an R or MATLAB function are worth their time. Neither language is started."""

import math
from types import SimpleNamespace

import pytest

from id3check.adapters.bridges.matlab.arguments import arguments_for
from id3check.adapters.bridges.matlab.folder import Folder
from id3check.adapters.bridges.probes import hard_probes
from id3check.adapters.bridges.r_matlab.arguments import learner_calls
from id3check.adapters.bridges.r_matlab.caller import Caller, OutOfTimeError
from id3check.adapters.bridges.r_matlab.functions import possible_learners, possible_predictors
from id3check.adapters.bridges.r_matlab.guesser import Guesser
from id3check.adapters.bridges.r_matlab.program import Result
from id3check.adapters.bridges.r_matlab.repeats import Repeats
from id3check.adapters.bridges.r_matlab.roles import learner_roles


def program_of(folder, gives=None, **files):
    """`gives` stands for Octave: it has the result of a call on a table."""
    for name, text in files.items():
        (folder / f"{name}.m").write_text(text)
    return SimpleNamespace(
        **vars(Folder(folder / "id3.m", None)),
        time_limit=1,
        nothing="[]",
        writer="disp(<arguments>)",
        arguments=arguments_for,
        likely_cells=lambda code: ["codes-from-1", "text"],
        with_globals=lambda call, values, results: call,
        fit=lambda call, table: Result(gives(call, table), None, ""),
    )


def kept(folder, gives, texts):
    caller = Caller(program_of(folder, gives, id3="function t = id3(data)"), math.inf)
    repeats = Repeats(caller, {})
    for text in texts:
        if not repeats.is_needless(call := caller.own(text, "text")):
            for probe in hard_probes({}):  # as the learner does
                call.run(call.coded(probe))
            yield text


def test_a_result_is_not_searched_over_and_over(tmp_path):
    def gives(call, table):
        differs = call == "e" and len(table.features) == 1  # on hard probes only
        return {"kids": [table.features, differs]}

    assert list(kept(tmp_path, gives, "abcdef")) == list("abce")


def test_calls_that_give_the_same_leaf_are_all_tried(tmp_path):
    assert list(kept(tmp_path, lambda call, table: {"class": 1}, "abcde")) == list("abcde")


def test_guessing_ends_after_many_results(tmp_path):
    program = program_of(tmp_path, lambda call, table: [[call]], id3="function t = id3(a, b, c)\nt")
    guesser = Guesser(program, Caller(program, math.inf), {})
    assert len(learner_calls(program.functions["id3"], program)) == 16
    assert len(list(guesser.calls(program.functions["id3"]))) == 12


def arguments(folder, **files):
    program = program_of(folder, **files)
    return [guess.arguments for guess in learner_calls(program.functions["id3"], program)]


def test_a_depth_that_counts_up_starts_low(tmp_path):
    guesses = arguments(tmp_path, id3="function id3(data, level)\nid3(data, level + 1);")
    assert {level for _, level in guesses} == {"0", "1"}


def test_a_variable_called_f_is_no_constant(tmp_path):
    main = "F = ones(rows(S), 1);\nid3(S, F);"
    guesses = arguments(tmp_path, id3="function id3(data, F)", main=main)
    assert guesses[0] == ["data", "ones(numel(names), 1)"]


@pytest.mark.parametrize(("score", "is_copied"), [("bits", True), ("impurity", False)])
def test_the_authors_handle_is_copied_if_it_is_an_entropy(tmp_path, score, is_copied):
    guesses = arguments(
        tmp_path,
        id3="function id3(data, score)",
        bits="function s = bits(p)\ns = -sum(p .* log2(p));",
        impurity="function s = impurity(p)\ns = 1 - sum(p .^ 2);",
        main=f"id3(samples, @{score});",
    )
    assert (["data", f"@{score}"] in guesses) == is_copied


@pytest.mark.parametrize(
    ("outputs", "asks"),
    [("", []), ("accuracy =", []), ("[accuracy, class] =", ["[~, answer] = test(<arguments>);"])],
)
def test_only_an_output_that_may_be_a_class_is_asked_for(tmp_path, outputs, asks):
    test = f"function {outputs} test(tree, row)\naccuracy = 1;"
    program = program_of(tmp_path, id3="function id3(data)", test=test)
    assert [one.asks for one in possible_predictors("id3(data)", program)] == [asks]


@pytest.mark.parametrize(
    ("parameter", "examples"), [("attribute_names", []), ("attributes", ['c("wind", "sky")'])]
)
def test_a_parameter_that_is_plainly_for_names_gets_no_numbers(parameter, examples):
    assert learner_roles(parameter, examples, "") == ["names"]


def test_a_variables_name_alone_does_not_rule_numbers_out():
    assert "columns" in learner_roles("attri", ["attri", "linspace(1, n, n)"], "")


def test_the_value_that_the_author_gives_outweighs_the_name_of_its_variable():
    assert learner_roles("attributes", ["attributes", "[1:45]"], "")[0] == "columns"


def test_a_limit_on_the_depth_is_one_that_still_ends_a_recursion(tmp_path):
    assert arguments(tmp_path, id3="function id3(data, maxDepth)")[0] == ["data", "deep_enough"]


def test_a_least_gain_still_ends_a_recursion_where_nothing_gains(tmp_path):
    assert arguments(tmp_path, id3="function id3(data, epsilon)")[0] == ["data", "1e-12"]


def test_a_least_gain_of_0_is_kept_if_the_author_gives_it(tmp_path):
    files = {"id3": "function id3(data, epsilon)", "main": "id3(rows, 0);"}
    assert arguments(tmp_path, **files)[0] == ["data", "0"]


def test_a_program_that_takes_values_from_a_row_gets_a_row_for_each_feature(tmp_path):
    assert arguments(tmp_path, id3="function id3(X, y)\nv = unique(X(k, :));")[0] == ["X'", "y'"]


def test_a_refusal_for_want_of_time_lists_the_calls_that_ran(tmp_path, monkeypatch):
    caller = Caller(program_of(tmp_path, lambda call, table: 1, id3="function t = id3(data)"), 1)
    clock = SimpleNamespace(monotonic=iter([0, 2]).__next__)
    monkeypatch.setattr("id3check.adapters.bridges.r_matlab.caller.time", clock)
    first, second, *_ = hard_probes({})
    caller.own("id3(data)", "text").run(first)
    with pytest.raises(OutOfTimeError, match=r"id3\(data\): it runs"):
        caller.own("id3(data)", "text").run(second)


@pytest.mark.parametrize(
    ("script", "learners"),
    [("tree = branches(data, 1);", {"branches"}), ("data = 1;", {"branches", "level"})],
)
def test_a_step_that_is_only_called_below_the_root_is_no_learner(tmp_path, script, learners):
    functions = [
        "function t = level(data)\nt = branches(data, 1);\nend",
        "function t = branches(data, column)\nt = level(data);\nend",
    ]
    program = program_of(tmp_path, id3="\n".join([script, *functions]))
    assert {function.name for function in possible_learners(program)} == learners
