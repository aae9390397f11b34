"""Programs that read their table from a file, and may not learn from just the rows that it has."""

import pytest

from tests.adapters.bridges.python_support import WORDS, WORDS_TREE, refusal, reply

pytestmark = pytest.mark.more

KEEPS_ROWS_BACK = """
    import csv
    def id3(path):
        names, *lines = csv.reader(open(path))
        def split(name, kids):
            others = {line[names.index(name)]: line[-1] for line in lines}
            return {name: {**others, **kids}}
        part = PART
        return grown(part, [line[-1] for line in part], names[:-1], split)
"""


@pytest.mark.parametrize("part", ["lines[: len(lines) * 4 // 5]", "lines[len(lines) // 50 :]"])
def test_rows_that_are_kept_back_are_missed_although_their_values_get_branches(here, part):
    assert "keep rows back" in refusal(here, KEEPS_ROWS_BACK.replace("PART", part))


def test_the_same_program_is_judged_if_it_learns_from_every_row(here):
    assert reply(here, KEEPS_ROWS_BACK.replace("PART", "lines"))["tree"] == WORDS_TREE


def test_a_header_is_not_given_to_a_program_that_only_predicts_and_takes_it_for_a_row(here):
    source = """
        import csv
        class Model:
            def fit(self, path):
                lines = list(csv.reader(open(path)))
                tree = grown(lines, [line[-1] for line in lines], range(len(lines[0]) - 1))
                self.hidden = lambda: tree
            def predict(self, row):
                node = self.hidden()
                while isinstance(node, dict):
                    [(column, kids)] = node.items()
                    node = kids.get(row[column])
                return node
    """
    assert "one more row" in refusal(here, source)
    call = "model = Model(); model.fit(table_file('no header'))"
    assert reply(here, source, call=call)["predictions"] == WORDS["labels"]


def test_a_script_that_stops_at_a_third_class_is_told_of_the_option(here):
    source = """
        import csv
        def id3():
            return grown(lines, [line[-1] for line in lines], names[:-1])
        def main():
            global names, lines
            names, *lines = csv.reader(open("mine.csv"))
            assert len({line[-1] for line in lines}) < 3
            lines = [tuple(line) for line in lines]
            id3()
        if __name__ == "__main__":
            main()
    """
    call = "run_script('mine.py', table_csv, until='id3')"
    assert "--accepts classes=2" in " ".join(reply(here, source, call=call)["how"]["notes"])
