"""A table as people save it gives the clean file's tree, or a message that names the cause."""

import csv
import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pandas as pd
import pytest

from id3check.suite.loading import find_case, shipped_case
from id3check.tables.options import TableOptions
from id3check.tables.read import read_table
from tests.support import ROOT, need_program

GOLF = shipped_case("golf").table
ROWS = [
    [cell.replace("sunny", "ensoleillé").replace("mild", "très doux") for cell in row]
    for row in [[*GOLF.features, "play"], *GOLF.records]
]
CLEAN = "".join(",".join(row) + "\n" for row in ROWS)
ARFF = (
    "% golf\n@RELATION golf\n"
    + "".join(f"@attribute\t{name} string % remark\n" for name in ROWS[0])
    + "@data\n"
    + "".join(",".join(f"'{cell}'" for cell in row) + "\n" for row in ROWS[1:])
)
SHARED = ROOT.parent / "shared" / "data"


def workbook(rows, prepare=lambda book: None):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    prepare(book)
    book.save(data)
    return data.getvalue()


def merging(*ranges):
    return lambda book: [book.active.merge_cells(cells) for cells in ranges]


FRAME = pd.DataFrame(ROWS[1:], columns=ROWS[0])
SAVED_AS = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "crlf and bom": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "cr": CLEAN.replace("\n", "\r"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "cp1252": CLEAN.encode("cp1252"),
    "mac": CLEAN.encode("mac-roman"),
    "padded": CLEAN.replace(",", " ,  ").replace("\n", "\xa0\n"),
    "quoted and padded": "".join(" , ".join(f'"{cell}"' for cell in row) + " \n" for row in ROWS),
    "blank rows": "\n" + CLEAN.replace("\n", "\n,,,,\n\n"),
    "title": "Golf, by week\nSource: the club\n\n" + CLEAN,
    "title from excel": "Golf;;;;\n;;;;\n" + CLEAN.replace(",", ";"),
    "comment": "# days, weather, play\n" + CLEAN,
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "trailing delimiter": CLEAN.replace("\n", ",\n"),
    "trailing delimiter on some rows": CLEAN.replace("P\n", "P,\n"),
    "margin": "".join("," + line for line in CLEAN.splitlines(True)),
    "arff": ARFF,
    "xlsx with a tall header": workbook(
        [ROWS[0], [], *ROWS[1:]], merging(*(f"{c}1:{c}2" for c in "ABCDE"))
    ),
    "xlsx with a grouped header": workbook(
        [["Golf"], [ROWS[0][0], "air", None, *ROWS[0][3:]], [None, *ROWS[0][1:3]], *ROWS[1:]],
        merging("A1:E1", "A2:A3", "B2:C2", "D2:D3", "E2:E3"),
    ),
    "xlsx with merged data": workbook(ROWS, merging("A2:A3")),
    "pandas": FRAME.to_csv(),
    "pandas, joined": FRAME.set_axis([*range(7)] * 2).to_csv(),
    "pandas, read back": pd.read_csv(io.StringIO(FRAME.to_csv()), dtype=str).to_csv(index=False),
    "write.csv": FRAME.set_axis(list("abcdefghijklmn")).to_csv(quoting=csv.QUOTE_ALL),
    "write.table": FRAME.to_csv(sep=" ", quoting=csv.QUOTE_ALL, index_label=False),
    "write.table with tabs": FRAME.to_csv(sep="\t", index_label=False),
    "xlsx": workbook(
        [["Golf"], [], *([None, *row] for row in ROWS)], lambda book: book.create_sheet()
    ),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_it_reads_as_the_clean_file(here, form):
    table = read_table(here.write("saved", SAVED_AS[form]))
    assert [[*table.features, table.target], *map(list, table.records)] == ROWS


def test_gbk(here):
    chinese = shipped_case("chinese").table
    text = "".join(
        ",".join(row) + "\n" for row in [(*chinese.features, chinese.target), *chinese.records]
    )
    assert read_table(here.write("t.csv", text.encode("gbk"))) == chinese
    assert "encoding taken to be" in here.cli("tree t.csv").stderr


def bomb():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * (201 << 20))
    return data.getvalue()


REFUSED = {
    "t:16: this row has 2 cells": lambda: CLEAN + "rain,P\n",
    "t:16: this row has 6 cells": lambda: CLEAN + "rain,mild, windy,high,true,P\n",
    "t:16: this row has no class": lambda: CLEAN + "rain,hot,high,true,\n",
    "t:16: a quote is unbalanced": lambda: CLEAN + '"rain,hot,high,true,P\n',
    "t:16: this row repeats the first": lambda: CLEAN + CLEAN,
    "t:1: the column name 'a' is repeated": lambda: "a,a,c\nx,u,P\ny,v,N\n",
    "Say --header or --no-header": lambda: "a,b,c\na,u,P\ny,v,N\n",
    "commas or by semicolons": lambda: "1,5;x\n2,5;y\n",
    "one column only": lambda: "a\nx\ny\n",
    "t:1: this row has 4 cells": lambda: "x,u,k,P\n" + "".join(f"{n},x,u,k,P\n" for n in range(4)),
    "numbers that pandas gives": lambda: "0,1\n0,0\n1,1\n1,0\n",
    "no rows": lambda: "\n\n",
    "NUL": lambda: CLEAN.replace("rain", "ra\0in", 1),
    "limit of 20,000 columns": lambda: ("x," * 20_001 + "P\n") * 2,
    "not valid ARFF": lambda: ARFF + "'100%',x\n",
    "save it as .xlsx": lambda: b"\xd0\xcf\x11\xe0 and so on",
    "not a readable .xlsx": lambda: b"PK\x03\x04 and so on",
    "unpacks to more than": bomb,
    "--sheet": lambda: workbook(ROWS, lambda book: book.copy_worksheet(book.active)),
    "formula in B2": lambda: workbook([["a", "b", "c"], ["x", "=1+1", "P"]]),
    "the sheet spans": lambda: workbook(ROWS, lambda book: book.active.cell(1_000_000, 1_000, "x")),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_it_is_refused_with_the_cause(here, cause):
    here.write("t", REFUSED[cause]())
    assert cause in here.cli("tree t", status=2).text


def test_cells_stay_the_categories_they_are(here):
    values = ["None", "NA", "01", "1", "1.0", "?", "", "nan"]
    text = "a,b,c\n" + "".join(f"k,{value},{value or 'x'}\n" for value in values)
    assert read_table(here.write("t.csv", text)).columns["b"] == tuple(values)
    arff = "@relation r\n@attribute a numeric\n@attribute c {P,N}\n@data\n01,P\n1,N\n?,N\n"
    assert read_table(here.write("t.arff", arff)).columns["a"] == ("01", "1", "?")
    sheet = workbook([["a", "c"], [1, True], ["01", False], [1.5, "NA"]])
    assert read_table(here.write("t.xlsx", sheet)).records == [
        ("1", "TRUE"),
        ("01", "FALSE"),
        ("1.5", "NA"),
    ]


@pytest.mark.parametrize("header", ["0,1,2,3", "0,1,2,class"])
@pytest.mark.parametrize("index", [False, True])
def test_the_numbers_that_pandas_gives_to_columns_are_a_header(here, header, index):
    rows = [[0, 1, 2, 0], [1, 0, 2, 1], [0, 1, 0, 1], [1, 1, 1, 0]] * 2
    text = pd.DataFrame(rows, columns=header.split(",")).to_csv(index=index)
    table = read_table(here.write("t.csv", text))
    assert (table.features, len(table)) == (("0", "1", "2"), 8)


@pytest.mark.parametrize("words", ["", "--no-header"])
def test_a_first_row_with_gaps_is_no_title(here, words):
    text = "P,x,,,,\n" + "P,x,a,b,c,d\nN,y,a,b,c,d\n" * 3 + "N,y,,,,\n"
    assert "stdin: 8 rows" in here.cli(f"tree - --target 1 {words}", stdin=text).stderr


def test_row_names_keep_their_position(here):
    here.write("t.csv", FRAME.to_csv())
    assert "holds row names" in here.cli("tree t.csv").stderr
    assert here.cli("tree t.csv --drop 1 --target 6").stdout == here.cli("tree t.csv").stdout
    assert "5 features (1 numeric)" in here.cli("tree t.csv --numeric 1").stderr


def test_table_options_on_a_case_are_obeyed_or_refused(here):
    result = here.cli("tree golf --drop outlook --target windy")
    assert "3 features; target windy" in result.stderr and "outlook" not in result.stdout
    for words in ("tree golf --no-header", "explain python golf --drop 1", "run --numeric all"):
        assert "is for a table" in here.cli(words, status=2).text


DOSES = "dose,form,effect\n9,pill,no\n10,pill,yes\n2.5,drop,no\n1e2,drop,yes\n"


def test_thresholds_are_drawn_saved_and_replayed(here):
    here.write("t.csv", DOSES)
    assert "├─ 10: yes" in here.cli("tree t.csv").stdout
    for words in ("", "--gains", "--format dot", "--format svg"):
        assert "= 9.5" in here.cli(f"tree t.csv --numeric dose {words}").stdout
    tree = json.loads(here.cli("tree t.csv --numeric 1 --format json -o m.json").stdout)
    assert (tree["threshold"], tree["below"]) == (9.5, {"label": "no"})
    predicted = here.cli("predict m.json -", stdin="dose\n9.5\n9.6\n").stdout
    assert predicted == "dose,predicted\n9.5,no\n9.6,yes\n"
    assert "--numeric=dose" in find_case("t.csv", TableOptions(numeric=("dose",))).options


@pytest.mark.parametrize("cell", ["many", "nan", "inf", "1e999", '"1,5"', ""])
def test_a_cell_that_is_no_number_is_named(here, cell):
    here.write("t.csv", DOSES)
    here.cli("tree t.csv --numeric dose -o m.json")
    here.write("bad.csv", f"{DOSES}\n{cell},pill,no\n")
    for words in ("tree bad.csv --numeric dose", "predict m.json bad.csv"):
        assert "bad.csv:7: the numeric column dose has" in here.cli(words, status=2).text
    assert "is not a feature" in here.cli("tree t.csv --numeric effect", status=2).text


@pytest.mark.parametrize(
    ("words", "number"),
    [
        ("--max-depth 3", 1),
        ("--numeric dose", 2),
        ("--min-samples-leaf 1", 2),
        ("--majority-tie last_row", 2),
    ],
)
def test_a_model_says_format_2_only_if_it_needs_to(here, words, number):
    here.cli(f"tree - -o m.json {words}", stdin=DOSES)
    assert here.json("m.json")["format"] == number


def test_a_huge_tree_is_folded_unless_it_is_the_output(here):
    rows = [f"{n % 10},{n // 10 % 10},{n // 100},{hash((n, 1)) % 3}\n" for n in range(1500)]
    here.write("t.csv", "a,b,c,class\n" + "".join(rows))
    folded = here.cli("tree t.csv -o m.json")
    assert "nodes folded" in folded.stdout and len(folded.stdout.splitlines()) < 150
    for words in ("", "-o m.json --format text"):
        assert here.cli(f"tree t.csv {words}").stdout.count("\n") == len(
            here.json("m.json")["nodes"]
        )


def test_a_full_disk_is_a_message():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "id3check", "tree", "golf"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.stderr == "id3check: the output cannot be written: No space left on device\n"
    assert done.returncode == 2


@pytest.mark.parametrize("unknown", ["?", "NA"])
def test_classes_that_are_not_known_give_no_accuracy(here, unknown):
    here.cli("tree - -o m.json", stdin=DOSES)
    assert "accuracy" not in here.cli("predict m.json -", stdin=f"dose,effect\n9,{unknown}\n").text


def test_what_was_read_is_said(here):
    text = "".join(
        f"{row[-1]} {' '.join(row[:-1])} day{i} {i}.5\n" for i, row in enumerate(GOLF.records)
    )
    said = here.cli("tree - --target 1", stdin=text).stderr
    for words in (
        "14 rows",
        "no header",
        "target c1",
        "N: 5, P: 9",
        "c6 looks like an id",
        "c7 looks continuous",
    ):
        assert words in said
    assert here.cli("tree - --target 1 --drop c6 --drop -1", stdin=text).stdout.startswith("c2?")
    assert "'High' and 'high'" in here.cli("tree -", stdin=CLEAN.replace("high", "High", 1)).stderr
    assert "no such column" in here.cli("tree - --target 0", stdin=CLEAN, status=2).text
    assert "15 rows" in here.cli("tree - --no-header", stdin=CLEAN).stderr


def test_a_table_serves_wherever_a_case_does(here):
    here.write("t.csv", CLEAN)
    assert here.verdicts("run python --fixtures t.csv --target windy") == {"t": "same"}
    assert "python on t: same" in here.cli("explain python t.csv --drop 1").text
    assert "1 of 1 have the same tree" in here.cli("compare python python t.csv").text
    here.cli("tree t.csv --save-case saved.yaml")
    assert find_case("saved.yaml").table == read_table(here.path / "t.csv")


def test_tree_options(here):
    assert (
        json.loads(here.cli("tree golf --format json").stdout)
        == shipped_case("golf").expect.tree.to_json()
    )
    working = here.cli("tree golf --gains").text
    assert "gain outlook = 0.247 = 0.940 - (4/14 x 0.000 + 5/14 x 0.971 + 5/14 x 0.971)" in working
    assert here.cli("tree weak-feature --like matlab").stdout.startswith("P ")
    assert here.cli("tree weak-feature --like matlab --min-gain 0").stdout.startswith("a?")
    assert here.cli("tree split-tie --declare split_tie=last").stdout.startswith("c?")
    here.cli("tree golf --max-depth -1", status=2)


def test_predict_matches_columns_by_name(here):
    here.write("t.csv", CLEAN)
    here.cli("tree t.csv -o model.json")
    here.write(
        "new.csv",
        "note;windy;play;humidity;outlook\nx;true;P;high;rain\ny;true;P;high;overcast\nz;true;;high;fog\n",
    )
    result = here.cli("predict model.json new.csv")
    assert [row["predicted"] for row in csv.DictReader(io.StringIO(result.stdout))] == [
        "N",
        "P",
        "P",
    ]
    assert "accuracy: 1 of 2 (50.0%)" in result.stderr
    assert ["P", "1", "1"] in [line.split() for line in result.stderr.splitlines()]
    assert (
        "needs the columns humidity"
        in here.cli("predict model.json -", stdin="outlook,windy\nrain,true\n", status=2).text
    )
    assert "this is an input" in here.cli("predict model.json t.csv -o t.csv", status=2).text
    assert here.read("t.csv") == CLEAN


def test_without_a_header_the_class_column_may_be_left_out(here):
    here.cli("tree - --target 1 -o model.json", stdin="P,x,u\nN,y,u\nP,x,v\nN,y,v\n")
    assert (
        here.cli("predict model.json - --no-header", stdin="y,u\nx,u\n").stdout
        == "c2,c3,predicted\ny,u,N\nx,u,P\n"
    )


def test_a_model_of_format_1_opens(here):
    nodes = [
        {"feature": "a", "label": "N", "counts": {"P": 1, "N": 1}, "gain": 1.0},
        {"parent": 0, "value": "x", "label": "P", "counts": {"P": 1}},
        {"parent": 0, "value": "y", "label": "N", "counts": {"N": 1}},
    ]
    model = {
        "format": 1,
        "columns": ["a", "c"],
        "features": ["a"],
        "target": "c",
        "dialect": {"unseen": "null"},
        "nodes": nodes,
    }
    here.write("model.json", json.dumps(model))
    assert here.cli("predict model.json -", stdin="a\nx\nz\n").stdout == "a,predicted\nx,P\nz,\n"


@pytest.mark.more
def test_a_deep_and_wide_table_works_through_json(here):
    here.write(
        "t.csv",
        "".join(
            ",".join(row) + "\n"
            for row in (map(str, range(1501)), "k" * 1500 + "P", "k" * 1500 + "N")
        ),
    )
    tree = here.cli("tree t.csv --constant-features allow --format json -o model.json").stdout
    assert tree.count('"feature"') == 1500
    assert "1 of 2" in here.cli("predict model.json t.csv").stderr
    for form in ("text", "dot", "svg"):
        assert "1499?" in here.cli("tree t.csv --constant-features allow --format", form).stdout


def test_users_text_stays_text(here):
    assert "\x1b" not in here.cli("tree markup --gains").stdout
    picture = ElementTree.fromstring(here.cli("tree markup --format svg").stdout)
    assert {"<b>x</b>", "</script>", "&amp;", "\\x1b[31m"} <= {part.text for part in picture}
    here.write("t.csv", "a,c\n=1+1,@cmd\n-5,+\n-x,+\n")
    here.cli("tree t.csv -o model.json")
    assert (
        here.cli("predict model.json t.csv").stdout
        == "a,c,predicted\n'=1+1,'@cmd,'@cmd\n-5,+,+\n'-x,+,+\n"
    )
    assert "see --verbatim" in here.cli("predict model.json t.csv").stderr
    assert "\n=1+1,@cmd,@cmd\n" in here.cli("predict model.json t.csv --verbatim").stdout


@pytest.mark.more
@pytest.mark.parametrize(
    ("case", "texts"), [("markup", {"<b>x</b>", "&amp;"}), ("quotes", {"back\\slash", "it's"})]
)
def test_graphviz_draws_the_text_as_it_is(here, case, texts):
    source = here.cli("tree --format dot", case).stdout
    picture = subprocess.check_output([need_program("dot"), "-Tsvg"], input=source.encode())
    assert texts <= {part.text for part in ElementTree.fromstring(picture).iter()}


@pytest.mark.skipif(not SHARED.is_dir(), reason="the public tables are not beside the checkout")
class TestPublicTables:
    def test_every_file_loads(self):
        assert all(len(read_table(path)) >= 12 for path in SHARED.iterdir())

    @pytest.mark.parametrize(
        ("words", "root"),
        [
            ("restaurant.csv", "c5?  (gain 0.541"),
            ("watermelon2.0.csv --drop 1", "纹理?  (gain 0.381"),
            ("lihang-loan.csv --drop ID", "有自己的房子?  (gain 0.420"),
        ],
    )
    def test_published_roots(self, here, words, root):
        assert here.cli(f"tree {SHARED}/{words}").stdout.startswith(root)

    def test_mushroom(self, here):
        tree = here.cli(f"tree {SHARED}/agaricus-lepiota.data --target 1 --format json").stdout
        assert (tree.count('"feature"'), tree.count('"label"')) == (5, 24)

    @pytest.mark.parametrize(("zero_gain", "right"), [("split", 358), ("stop", 356)])
    def test_monk(self, here, zero_gain, right):
        here.cli(
            f"tree {SHARED}/monks-1.train --target 1 --drop -1 -o m.json --zero-gain", zero_gain
        )
        assert f"{right} of 432" in here.cli(f"predict m.json {SHARED}/monks-1.test").stderr
