import sys
from pathlib import Path

import click

from id3check.cli.options import ANY_PATH, FILE, format_options, tell
from id3check.plumbing.files import check_report_paths, write_text
from id3check.plumbing.text import shown, visible_lines
from id3check.reports.accuracy import print_accuracy
from id3check.reports.console import new_console
from id3check.saved_trees.classify import classify
from id3check.saved_trees.model_file import read_model
from id3check.tables.options import TableOptions
from id3check.tables.sheet import read_sheet
from id3check.tables.write import as_csv, formulas_in


@click.command("predict")
@click.argument("model_file", metavar="MODEL", type=FILE)
@click.argument("source", metavar="TABLE", type=ANY_PATH)
@click.option("-o", "--output", type=FILE, help="Write the CSV here, not to stdout.")
@click.option(
    "--verbatim", is_flag=True, help="Do not put a ' before a cell that looks like a formula."
)
@format_options
def command(
    model_file: Path, source: Path, output: Path | None, verbatim: bool, reading: TableOptions
) -> None:
    """Classify a table with a model that `tree -o` saved.

    Columns are matched by name. The result is the table, as CSV, with a column `predicted`. If the
    table has the class column, the accuracy and a confusion matrix follow.

    \b
    Example:
      printf 'sky,play\\nsun,yes\\nrain,no\\nsun,yes\\n' > days.csv
      id3check tree days.csv -o model.json
      id3check predict model.json days.csv
    """
    model = read_model(model_file)
    sheet = read_sheet(source, reading, model.columns)
    check_report_paths(output)
    tell(sheet.summary())
    classified = classify(model, sheet)
    text = as_csv(classified.columns, verbatim)
    if not verbatim and (formula := next(formulas_in(classified.columns), None)):
        tell(
            f"note: a spreadsheet would run a cell such as {shown(formula)} as a formula, "
            "so it has a ' in front (see --verbatim)"
        )
    if output:
        write_text(output, text)
        tell(f"Wrote {output}")
    else:
        # A terminal must not obey control characters in the cells.
        sys.stdout.write(visible_lines(text) if sys.stdout.isatty() else text)
        sys.stdout.flush()
    if classified.confusion:
        print_accuracy(new_console(stderr=output is None), classified.confusion)
