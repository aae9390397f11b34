"""How `run` and `report` deliver a run: in the terminal, in files, and as an exit status."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

import click

from id3check.cli.options import FILE, option_group, tell
from id3check.plumbing.errors import UserError
from id3check.plumbing.files import check_report_paths, write_text
from id3check.reports.console import new_console
from id3check.reports.html import html_page
from id3check.reports.junit import junit_xml
from id3check.reports.markdown import markdown
from id3check.reports.spreadsheet import is_our_sheet, spreadsheet
from id3check.reports.terminal import print_run
from id3check.runs.result import Run
from id3check.runs.result_file import run_json


@dataclass(frozen=True)
class Outputs:
    json: Path | None
    junit: Path | None
    markdown: Path | None
    html: Path | None
    csv: Path | None

    def check(self) -> None:
        check_report_paths(self.json, self.junit, self.markdown, self.html, self.csv)
        if self.csv and self.csv.is_file() and not is_our_sheet(self.csv):
            raise UserError(f"{self.csv}: not a sheet that id3check wrote; write to another file")

    def deliver(self, run: Run) -> NoReturn:
        renderers = [
            (self.json, run_json),
            (self.junit, junit_xml),
            (self.markdown, markdown),
            (self.html, html_page),
            (self.csv, spreadsheet),
        ]
        # The files first: a closed pipe ends the program.
        for path, render in renderers:
            if path is not None:
                write_text(path, render(run))
        run.check_started()
        print_run(new_console(), run)
        for path in dict.fromkeys(path for path, _ in renderers if path is not None):
            tell(f"Wrote {path}")
        sys.exit(run.exit_status)


output_options = option_group(
    "outputs",
    Outputs,
    json=click.option("--json", type=FILE, help="Write the result file, which `report` reads."),
    junit=click.option("--junit", type=FILE, help="Write JUnit XML."),
    markdown=click.option(
        "--markdown", type=FILE, help="Write Markdown, as for a GitHub step summary."
    ),
    html=click.option("--html", type=FILE, help="Write one self-contained page."),
    csv=click.option("--csv", type=FILE, help="Write a row for each implementation."),
)
