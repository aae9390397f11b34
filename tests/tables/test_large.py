"""What is done a column at a time, for speed, gives what the plain way gives."""

import csv
import io
from dataclasses import asdict
from random import Random

from id3check.plumbing.errors import UserError
from id3check.saved_trees.classify import classify
from id3check.saved_trees.model_file import read_model
from id3check.saved_trees.saving import write_model
from id3check.spec.declaration import Declaration
from id3check.suite.generators import generate
from id3check.tables import arrow_rows, delimited
from id3check.tables.columns import Block
from id3check.tables.options import AS_FOUND, TableOptions
from id3check.tables.sheet import Sheet, read_sheet
from id3check.tables.training import sheet_of, training_of
from id3check.tables.write import as_csv
from id3ref import UnseenValueError, grow, predict
from id3ref.fast import router
from tests.id3ref.test_fast import numeric_table
from tests.specimens.inprocess import random_dialect

CELLS = [
    "x",
    "y",
    " x",
    "x ",
    "",
    "NA",
    "01",
    "é",
    "\ufeffx",
    '5"',
    '"x"',
    '"a,b;c"',
    '"a""b"',
    '""',
]
LINE_BREAKS = ['"a\nb"', '"a\r\nb"', '"a\rb"']
ODD_CELLS = [' "a,b"', '"x" ', '"x"y', '"open', "one,more", "\n", "\r"]


def messy_file(rng):
    delimiter, ending = rng.choice(",;\t"), rng.choice(["\n", "\r\n"])
    cells = rng.sample(CELLS + LINE_BREAKS, 5)
    # The layout is judged from the top of a large file, so the empty cells come later.
    filled = [cell for cell in cells if cell.strip('"')]
    rows = [[str(n), *rng.choices(filled if n < 40 else cells, k=3)] for n in range(60)]
    header = rng.choice([["id", "a", "b", "c"], ["", "a", "b", "c"], ["a", "b", "c"], rows[0]])
    if rng.random() < 0.4:
        rng.choice(rows[30:])[rng.choice([0, 3])] = rng.choice(ODD_CELLS)
    if rng.random() < 0.3:
        rows.insert(rng.randrange(60), rng.choice([[], [""] * 4, [" "], header]))
    if rng.random() < 0.2:
        rows = [[*row, rng.choice([""] * 99 + ["x"])] for row in rows]
    lines = [delimiter.join(row) for row in [*[["Title"]] * rng.randrange(2), header, *rows]]
    return ending.join(lines) + rng.choice(["", ending]), delimiter


def test_arrow_reads_what_the_csv_module_reads(here, monkeypatch):
    def outcome(path, delimiter, top):
        monkeypatch.setattr(delimited, "TOP_CHARACTERS", top)
        try:
            sheet = read_sheet(path, TableOptions(delimiter=delimiter, encoding="utf-8"))
        except UserError as error:
            return str(error)
        columns = [(column.cells(), column.counts) for column in sheet.body.columns]
        return sheet.names, columns, sheet.body.lines.tolist(), sheet.has_row_names

    def watched(*arguments, read=arrow_rows.read_rows):
        blocks.append(read(*arguments))
        return blocks[-1]

    blocks = []
    monkeypatch.setattr(arrow_rows, "read_rows", watched)
    monkeypatch.setattr(delimited, "SAMPLE_ROWS", 8)
    for seed in range(500):
        text, delimiter = messy_file(Random(seed))
        path = here.write("t.csv", text)
        assert outcome(path, delimiter, 100) == outcome(path, delimiter, 10**6), text
    assert 250 < sum(block is not None for block in blocks) < len(blocks)


def test_coded_columns_give_the_plain_tree(monkeypatch):
    monkeypatch.setattr("id3check.tables.training.is_small", lambda *_: False)
    for seed in range(100):
        rng = Random(seed)
        table, dialect = numeric_table(rng), random_dialect(rng, chance=False)
        training = training_of(sheet_of("t", table), AS_FOUND)
        assert training.table() == table
        assert training.fit(dialect) == grow(table, dialect)


def test_a_saved_model_answers_as_its_tree_does(here, monkeypatch):
    def plain_answers():
        try:
            return [predict(tree, table.cells_of(query), dialect) or "" for query in queries]
        except UnseenValueError as error:
            return str(error)

    for seed in range(400):
        rng = Random(seed)
        monkeypatch.setattr(router, "MAX_JUMP_TABLE", rng.choice([0, 10**6]))
        table = numeric_table(rng) if seed % 2 else generate("saved", seed).table
        dialect = random_dialect(rng, chance=False)
        if not table.features:
            continue
        tree = grow(table, dialect)
        strangers = ["77", *(repr(step[2]) for _, step, _ in tree.walk() if step and step[2:])]
        pools = [[*column, *strangers] for column in table.columns.values()]
        queries = [list(map(rng.choice, pools)) for _ in range(20)]
        path, names = here.path / f"{seed}.json", list(table.features)
        write_model(path, tree, names, names, table.target, Declaration(**asdict(dialect)))
        try:
            classified = classify(read_model(path), Sheet("t", names, Block.of(queries, range(20))))
        except UserError as error:
            assert plain_answers() in str(error)
        else:
            _, *rows = csv.reader(
                io.StringIO(as_csv(classified.columns, verbatim=True), newline="")
            )
            assert rows == [
                [*q, answer] for q, answer in zip(queries, plain_answers(), strict=True)
            ]
