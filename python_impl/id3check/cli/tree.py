from collections.abc import Callable
from pathlib import Path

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
from id3check.reports import drawing
from id3check.reports.trees import tree_lines
from id3check.reports.working import working_lines
from id3check.saved_trees.model_file import SavedModel, saved_nodes, write_model
from id3check.spec.case import Case
from id3check.spec.declaration import UNDECLARED, Declaration
from id3check.suite.case_file import case_files, write_case_files
from id3check.suite.loading import find_case, is_case
from id3check.tables.options import TableOptions
from id3check.tables.read import read_sheet, table_of
from id3ref import Node, fit
from id3ref.settings import DIALECT_KEYS, SETTINGS

# Beyond this depth, indentation would be most of the JSON.
MAX_INDENTED_DEPTH = 40


def _as_json(tree: Node) -> str:
    if tree.depth > json_text.MAX_TREE_DEPTH:
        raise UserError(f"the tree is {json_text.TOO_DEEP}; -o saves a model of any depth")
    return json_text.dump(tree, indent=2 if tree.depth <= MAX_INDENTED_DEPTH else None) + "\n"


FORMATS = {
    "text": lambda tree: "".join(f"{line}\n" for line in tree_lines(tree)),
    "json": _as_json,
    "dot": drawing.dot,
    "svg": drawing.svg,
}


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
    "--format", "form", type=click.Choice(list(FORMATS)), default="text", help="Default: text."
)
@click.option("--gains", is_flag=True, help="Show the working at each node.")
@click.option("-o", "--output", type=FILE, help="Save the model, for `predict`.")
@click.option("--save-case", type=FILE, help="Save the table as a case (YAML).")
@force_option
@table_options
@dialect_options
def command(
    source: Path,
    form: str,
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
      id3check tree sns --like csharp --format svg > tree.svg
    """
    if gains and form != "text":
        raise UserError("--gains goes with --format text")
    if output and output.suffix.lower() in (".svg", ".dot"):
        raise UserError(
            f"-o saves a model; for a picture, write --format {output.suffix[1:]} > {output}"
        )
    if is_case(str(source)):
        table = find_case(str(source), reading).table
        columns = [*table.features, table.target]
    else:
        sheet = read_sheet(source, reading)
        table, columns = table_of(sheet, reading), sheet.names
    check_report_paths(output)
    INPUTS.check_outputs([output, save_case])
    if save_case:
        origin = "" if source == STDIN else source.name
        write_case_files(case_files(save_case, Case(save_case.stem, table, source=origin)), force)
        tell(f"Wrote {save_case}")
    tree = fit(table, dialect.to_dialect())
    if output:
        model = SavedModel(
            format=1,
            columns=columns,
            features=list(table.features),
            target=table.target,
            dialect=dialect,
            nodes=saved_nodes(tree),
        )
        write_model(output, model)
        tell(f"Wrote {output}")
    if gains:
        click.echo("\n".join(working_lines(table, tree, dialect.criterion)))
    click.echo(FORMATS[form](tree), nl=False)
