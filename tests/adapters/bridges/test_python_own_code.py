"""Programs whose own code shows how they are called, or how their tree is read."""

import pytest

from tests.adapters.bridges.python_support import (
    MATHS,
    WORDS,
    WORDS_TREE,
    refusal,
    reply,
    request_of,
)

pytestmark = pytest.mark.more

IMITATED = {
    "model = {}; grow(table, 0, model, features)": """
        def grow(data, k, answer_dict, names):
            assert k + 1 == 1 and not answer_dict
            tree = grown(data, [row[-1] for row in data], names)
            answer_dict.update(tree if isinstance(tree, dict) else {"class": tree})
        if __name__ == "__main__":
            found = {}
            grow(WEATHER, 0, found, ["wind"])
    """,
    "root = Part(table); build_tree(root, columns, target)": """
        class Part:
            def __init__(self, data):
                self.data = data
        def build_tree(node, attributes, target):
            place = attributes.index(target)
            return grown(node.data, [row[place] for row in node.data], attributes[:place])
        def main():
            top = Part(WEATHER)
            build_tree(top, ["wind", "play"], "play")
    """,
    "id3(table, features, len(table))": """
        def id3(data, names, T):
            assert len(data) > 9 or T == len(data)
            return grown(data, [row[-1] for row in data], names)
        def main():
            id3(data, names, n_rows)
    """,
    "id3(features, table)": """
        def id3(p, q):
            return grown(q, [row[-1] for row in q], p)
        def main():
            id3(attributes, examples)
    """,
}


@pytest.mark.parametrize("call", IMITATED)
def test_the_authors_own_call_is_imitated(here, call):
    got = reply(here, IMITATED[call])
    assert (got["how"]["call"], got["tree"]) == (call, WORDS_TREE)


def test_a_number_that_suits_only_the_authors_table_is_not_copied(here):
    source = """
        def id3(data, names, k):
            return grown(data, [row[-1] for row in data], names if len(data) > k else [])
        def main():
            id3(WEATHER, ["wind"], 12)
    """
    assert reply(here, source)["tree"] == WORDS_TREE


def test_a_refusal_shows_the_authors_own_call(here):
    source = """
        def id3(sheet, plan):
            return sheet.cells.everything(plan)
        def main():
            id3(opened("a"), PLAN)
    """
    assert "own call (mine.py, line 6): id3(opened('a'), PLAN)" in refusal(here, source)


SCRIPTS = {
    "run_script('mine.py TARGET 0 FILE DEPTH', table_csv, until='id3')": """
        import sys
        def id3():
            place = names.index(target)
            return grown(cells, [row[place] for row in cells], names[:place] if fewest < 9 else [])
        if __name__ == "__main__":
            target = sys.argv[1]
            fewest = int(sys.argv[2])
            max_depth = int(sys.argv[4])
            names, *cells = [line.strip().split(",") for line in open(sys.argv[3])]
            names, cells = tuple(names), [dict(enumerate(row)) for row in cells]
            id3()
    """,
    "run_script('mine.py', table_arff_quoted, until='id3')": """
        class Sheet:
            pass
        def id3(sheet):
            return grown(sheet.cells, [row[-1] for row in sheet.cells], sheet.titles[:-1])
        sheet, lines = Sheet(), open("weather.arff").read().splitlines()
        sheet.titles = [line.split("'")[1] for line in lines if line.startswith("@attribute")]
        sheet.cells = [line.split(",") for line in lines if not line.startswith("@")]
        id3(sheet)
    """,
    "run_script('mine.py', table_csv, until='id3')": """
        import pandas
        class Sheet:
            pass
        def id3(sheet):
            cells = sheet.frame.values.tolist()
            return grown(cells, [row[-1] for row in cells], list(sheet.frame)[:-1])
        sheet = Sheet()
        sheet.frame = pandas.read_csv("weather.csv", names=["day", "wind", "play"], index_col=0)
        id3(sheet)
    """,
}


@pytest.mark.parametrize("call", SCRIPTS)
def test_a_script_gets_the_arguments_and_the_file_that_it_reads(here, call):
    got = reply(here, SCRIPTS[call])
    assert (got["how"]["call"], got["tree"]) == (call, WORDS_TREE)


@pytest.mark.parametrize(
    "source",
    [
        """
        if __name__ == "__main__":
            from operator import itemgetter
            def id3(data, names):
                return grown(data, list(map(itemgetter(-1), data)), names)
            raise SystemExit("Only its definitions may run")
        """,
        """
        def decide_next(data, names, again=True):
            log2(len(data))
            if again:
                return decide_next(data, names, False)
            return grown(data, [row[-1] for row in data], names)
        """,
        """
        def id3(examples):
            names = list(examples[0])
            names.remove("Class")
            rows = [[row[name] for name in names] for row in examples]
            return grown(rows, [row["Class"] for row in examples], names)
        """,
        """
        import pandas
        def id3(df, attributes):
            assert len(attributes.drop(attributes[0])) == df.shape[1] - 2
            return grown(df.values.tolist(), list(df.iloc[:, -1]), list(attributes))
        """,
    ],
    ids=["under main", "named like a predict", "removes the class", "an Index of features"],
)
def test_a_learner_is_found_and_called(here, source):
    assert reply(here, source)["tree"] == WORDS_TREE


KEPT_AS_TEXT = """
    import base64, json
    def id3(data, names):
        tree = grown({rows}, {labels}, names)
        return base64.b64encode(json.dumps(tree).encode()).hex()
    def print_tree(tree, indent):
        def show(node, indent):
            [(name, kids)] = node.items()
            for value, kid in kids.items():
                is_split = isinstance(kid, dict)
                print(f"{{indent}}{{name}} = {{value}}" + ("" if is_split else f": {{kid}}"))
                is_split and show(kid, indent + "|  ")
        node = json.loads(base64.b64decode(bytes.fromhex(tree)))
        show(node, indent) if isinstance(node, dict) else print(node)
"""


def test_a_tree_that_cannot_be_read_is_judged_by_its_own_printer(here):
    got = reply(here, KEPT_AS_TEXT.format(rows="data", labels="[row[-1] for row in data]"))
    assert got["how"]["call"] == "result = id3(table, features); print_tree(result, '')"
    assert got["tree"] == WORDS_TREE


def test_a_printer_for_two_classes_is_not_accused_on_three(here):
    source = KEPT_AS_TEXT.format(rows="data", labels="[min(row[-1], 1) for row in data]")
    assert "--accepts classes=2" in refusal(here, source)


def test_sides_may_have_any_names(here):
    source = """
        def split(name, kids):
            return {"test": name, "says": None, "p": kids.get(0), "q": kids.get(1)}
        def id3(data, names):
            leaf = lambda label: {"test": None, "says": label, "p": None, "q": None}
            rows = [[cell + 0 for cell in row] for row in data]
            return grown(rows, [row[-1] for row in data], names, split, leaf)
    """
    got = reply(here, source, request_of("x P; y N", ["a"]), accepts={"values": 2})
    assert got["tree"] == {"feature": "a", "branches": {"x": {"label": "P"}, "y": {"label": "N"}}}


def test_its_own_package_is_found_from_inside_it(here):
    here.write("parts/growing.py", MATHS)
    source = "from parts.growing import grown\ndef id3(data, names):\n"
    source += "    return grown(data, [row[-1] for row in data], names)"
    here.write("parts/trees/mine.py", source)
    got = reply(here, None, folder=str(here.path / "parts/trees"))
    assert got["tree"] == WORDS_TREE


def test_rules_that_are_returned_as_lines_of_text(here):
    source = """
        def rules(tree, tests):
            if not isinstance(tree, dict):
                return [f"IF {' AND '.join(tests)} THEN {tree}"]
            [(name, kids)] = tree.items()
            return [it for v, kid in kids.items() for it in rules(kid, [*tests, f"{name} = {v}"])]
        def id3(data, names):
            return rules(grown(data, [row[-1] for row in data], names), [])
    """
    assert reply(here, source)["tree"] == WORDS_TREE


def test_nodes_that_are_linked_by_numbers_as_text(here):
    source = """
        def id3(data, names):
            nodes = {}
            def add(tree):
                name = str(len(nodes))
                node = nodes[name] = {"test": None, "links": {}, "answer": None}
                if isinstance(tree, dict):
                    [(node["test"], kids)] = tree.items()
                    node["links"] = {value: add(kid) for value, kid in kids.items()}
                else:
                    node["answer"] = tree
                return name
            add(grown(data, [row[-1] for row in data], names))
            return nodes
    """
    assert reply(here, source)["tree"] == WORDS_TREE


def test_a_column_number_on_each_branch(here):
    source = """
        def id3(data):
            def split(column, kids):
                ways = [{"test": {"column": column, "is": v}, **kid} for v, kid in kids.items()]
                return {"kids": ways}
            leaf = lambda label: {"kids": [{"end": {"label": label}}]}
            return grown(data, [row[-1] for row in data], range(len(data[0]) - 1), split, leaf)
    """
    assert reply(here, source)["tree"] == WORDS_TREE


def test_a_tree_may_print_itself(here):
    source = """
        class Tree:
            def __init__(self, data, names):
                tree = grown(data, [row[-1] for row in data], names)
                self.hidden = lambda: tree
            def show(self):
                print(self.hidden())
    """
    got = reply(here, source)
    assert got["how"]["call"].endswith("result.show()")
    assert got["tree"] == WORDS_TREE


WITH_A_READER = """
class Learner:
    def read_data(self, path):
        header, *lines = [line.strip().split(",") for line in open(path)]
        self.featureNames = header[:-1]
        self.featureValues = {name: {line[n] for line in lines} for n, name in enumerate(header)}
    def make_tree(self, data, classData, names):
        assert all(self.featureValues[name] for name in names)
        return grown(data, classData, names)
    def classify(self, tree, row):
        while isinstance(tree, dict):
            [(name, kids)] = tree.items()
            tree = kids.get(row[self.featureNames.index(name)])
        return tree
"""


def test_the_fields_that_only_its_reader_sets_are_set(here):
    found = reply(here, WITH_A_READER)
    assert "model.featureValues = values; model.make_tree(" in found["how"]["call"]
    assert found["how"]["predict"].startswith("model.featureNames = [*features]; ")
    assert (found["tree"], found["predictions"]) == (WORDS_TREE, WORDS["labels"])
