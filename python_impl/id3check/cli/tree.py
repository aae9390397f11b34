import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click

from id3check.adapters.registry import Registry
from id3check.cli.options import (
    ANY_PATH,
    FILE,
    Verb,
    force_option,
    option_group,
    table_options,
    tell,
)
from id3check.plumbing import json_text
from id3check.plumbing.errors import UserError
from id3check.plumbing.files import INPUTS, STDIN, check_report_paths
from id3check.reports.trees import has_more_nodes, top_lines, tree_lines
from id3check.saved_trees.saving import write_model
from id3check.spec.case import Case
from id3check.spec.declaration import UNDECLARED, Declaration
from id3check.suite.case_file import case_files, write_case_files
from id3check.suite.loading import find_case, is_case
from id3check.tables.options import TableOptions
from id3ref import Dialect, Node, Table, fit
from id3ref.settings import DIALECT_KEYS, SETTINGS

# Beyond this depth, indentation would be most of the JSON.
MAX_INDENTED_DEPTH = 40
MAX_UNFOLDED_NODES = 1_000


def _as_json(tree: Node) -> str:
    if tree.depth > json_text.MAX_TREE_DEPTH:
        raise UserError(f"the tree is {json_text.TOO_DEEP}; -o saves a model of any depth")
    return json_text.dump(tree, indent=2 if tree.depth <= MAX_INDENTED_DEPTH else None) + "\n"


def _dialect(like: str | None, declare: tuple[str, ...], **values: object) -> Declaration:
    base = Registry().named(like).declared if like else UNDECLARED
    given = [f"{key}={value}" for key, value in values.items() if value is not None]
    return base.with_options([*declare, *given], "the dialect")


def _option(key: str) -> Callable[[Verb], Verb]:
    setting = SETTINGS[key]
    kind = setting.number or click.Choice(list(setting.values))
    return click.option(f"--{key.replace('_', '-')}", type=kind, help=setting.question)


dialect_options = option_group(
    "dialect",
    _dialect,
    like=click.option(
        "--like", metavar="NAME", help="Follow this implementation's declared dialect."
    ),
    declare=click.option(
        "--declare",
        metavar="KEY=VALUE",
        multiple=True,
        help="Any of the following, written as for `run`.",
    ),
    **{key: _option(key) for key in DIALECT_KEYS},
)


@click.command("tree")
@click.argument("source", metavar="TABLE", type=ANY_PATH)
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "dot", "svg"]),
    help="Default: text, with a huge tree folded in a terminal or with -o.",
)
@click.option("--gains", is_flag=True, help="Show the working at each node.")
@click.option("-o", "--output", type=FILE, help="Save the model, for `predict`.")
@click.option("--save-case", type=FILE, help="Save the table as a case (YAML).")
@force_option
@table_options
@dialect_options
def command(
    source: Path,
    form: str | None,
    gains: bool,
    output: Path | None,
    save_case: Path | None,
    force: bool,
    reading: TableOptions,
    dialect: Declaration,
) -> None:
    """Grow the reference's tree for a table.

    TABLE is CSV, TSV, UCI .data, ARFF, .xlsx, - for stdin, a case file or a shipped case's id.

    \b
    Examples:
      id3check tree golf --gains
      id3check tree iris --numeric all --max-depth 2
      id3check tree sns --like csharp --format svg > tree.svg
    """
    if gains and form not in (None, "text"):
        raise UserError("--gains goes with --format text")
    if output and output.suffix.lower() in (".svg", ".dot"):
        raise UserError(
            f"-o saves a model; for a picture, write --format {output.suffix[1:]} > {output}"
        )
    data = _read(source, reading)
    check_report_paths(output)
    INPUTS.check_outputs([output, save_case])
    if save_case:
        case = Case(save_case.stem, data.table(), source="" if source == STDIN else source.name)
        write_case_files(case_files(save_case, case), force)
        tell(f"Wrote {save_case}")
    tree = data.fit(dialect.to_dialect())
    if output:
        write_model(output, tree, data.columns, data.features, data.target, dialect)
        tell(f"Wrote {output}")
    if gains:
        _print_working(tree, data.table(), dialect.criterion)
    is_for_a_glance = form is None and (output or sys.stdout.isatty())
    if is_for_a_glance and has_more_nodes(tree, MAX_UNFOLDED_NODES):
        click.echo("\n".join(top_lines(tree)))
        tell("The tree is folded; --format text prints all of it")
    else:
        click.echo(_drawn(tree, form), nl=False)


class _Data(NamedTuple):
    """What `tree` learns from. `table` is a function, since a large one is slow to build."""

    columns: Sequence[str]
    features: Sequence[str]
    target: str
    table: Callable[[], Table]
    fit: Callable[[Dialect], Node]


def _read(source: Path, reading: TableOptions) -> _Data:
    table = None
    if is_case(str(source)):
        table = find_case(str(source), replace(reading, target=None, drop=(), numeric=())).table
        if not reading.as_words():
            columns = [*table.features, table.target]
            return _Data(columns, table.features, table.target, lambda: table, partial(fit, table))
    # Imported here, since these load numpy, which a case without table options does not need.
    from id3check.tables.sheet import read_sheet
    from id3check.tables.training import sheet_of, training_of

    sheet = sheet_of(str(source), table) if table else read_sheet(source, reading)
    training = training_of(sheet, reading)
    return _Data(sheet.names, list(training.columns), training.target, training.table, training.fit)


def _print_working(tree: Node, table: Table, criterion: str) -> None:
    from id3check.explain.working import workings_in
    from id3check.reports.working import working_lines

    click.echo("\n".join(working_lines(workings_in(tree, table, criterion), criterion)))


def _drawn(tree: Node, form: str | None) -> str:
    if form == "json":
        return _as_json(tree)
    if form in ("dot", "svg"):
        from id3check.reports import drawing

        return drawing.dot(tree) if form == "dot" else drawing.svg(tree)
    return "".join(f"{line}\n" for line in tree_lines(tree))
