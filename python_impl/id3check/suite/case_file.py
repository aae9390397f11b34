"""Reading and writing one case file."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

from id3check.plumbing import yaml_text
from id3check.plumbing.errors import UserError
from id3check.plumbing.files import INPUTS, read_bytes, would_replace, write_text
from id3check.plumbing.text import count, listed
from id3check.plumbing.yaml_text import Document
from id3check.spec.case import Case
from id3check.spec.case_schema import CaseFile
from id3ref import Table
from id3ref.question import number_in

MAX_CSV_MEGABYTES = 200
# Above this many cells, rows are written to a CSV file beside the case.
MAX_INLINE_CELLS = 50_000


def read_case(document: Document) -> Case:
    """The case alone: `loading.py` looks up the cases that its `after` names."""
    spec = CaseFile.check(document.data, document.where)
    seen: set[str] = set()
    for index, name in enumerate(spec.features):
        if name in seen:
            raise document.error(("features", index), f"the feature name {name!r} is repeated")
        seen.add(name)
    if spec.target in seen:
        raise document.error(
            ("target",), f"the name {spec.target!r} is repeated: the target is not a feature"
        )
    records = _rows(document, "rows", spec.features, has_class=True)
    if not records:
        raise document.error(("rows",), "no rows; a case needs at least one")
    queries = None
    if spec.queries is not None:
        queries = tuple(map(tuple, _rows(document, "queries", spec.features, has_class=False)))
    _check_numbers(document, spec, {"rows": records, "queries": queries or ()})
    return Case(
        id=spec.id or document.path.stem,
        table=Table.of(spec.features, records, spec.target, spec.numeric),
        given_queries=queries,
        about=spec.about.strip(),
        source=spec.source.strip(),
        shows=tuple(spec.shows),
        spelling=tuple(spec.spelling),
        expect=spec.expect,
        path=document.path,
    )


def _check_numbers(
    document: Document, spec: CaseFile, parts: dict[str, Sequence[Sequence[str]]]
) -> None:
    for place, feature in enumerate(spec.numeric):
        if feature not in spec.features:
            raise document.error(("numeric", place), f"numeric: {feature!r} is not a feature")
        column = spec.features.index(feature)
        for key, rows in parts.items():
            for index, row in enumerate(rows):
                if number_in(row[column]) is None:
                    raise document.error(
                        (key, index),
                        f"{key}: item {index + 1} has {row[column]!r} for the numeric feature "
                        f"{feature!r}, which is not a finite number",
                    )


def _rows(document: Document, key: str, features: list[str], has_class: bool) -> list[list[str]]:
    rows: list[list[str]] | str = document.data[key]
    width = len(features) + (1 if has_class else 0)
    wanted = count(len(features), "feature") + (" and the class" if has_class else "")
    if isinstance(rows, str):
        if not rows:
            raise document.error((key,), f"no {key}: give a list, or the name of a CSV file")
        if Path(rows).name != rows or not (document.path.parent / rows).is_file():
            raise document.error((key,), f"{key}: there is no file {rows!r} beside the case")
        return _csv_rows(document.path.parent / rows, features, width, wanted)
    for index, row in enumerate(rows):
        if len(row) != width:
            raise document.error(
                (key, index), f"this row has {count(len(row), 'cell')}, but needs {width}: {wanted}"
            )
    return rows


def _csv_rows(path: Path, features: list[str], width: int, wanted: str) -> list[list[str]]:
    """Plain comma-separated UTF-8 with a header. Unlike in a user's table, padding counts."""
    try:
        text = read_bytes(path, MAX_CSV_MEGABYTES).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise UserError(f"{path}: not UTF-8; save it as CSV UTF-8") from None
    reader = csv.reader(io.StringIO(text, newline=""), strict=True)
    rows = []
    try:
        if next(reader, [])[: len(features)] != features:
            raise csv.Error(f"the header must name {listed(features)}, separated by commas")
        for row in filter(None, reader):
            if len(row) != width:
                raise csv.Error(f"{count(len(row), 'cell')}, but a row needs {width}: {wanted}")
            rows.append(row)
    except csv.Error as error:
        raise UserError(f"{path}:{reader.line_num}: {error}") from None
    return rows


def case_files(path: Path, case: Case, comment: str = "") -> dict[Path, str]:
    """The text of a case's file and, if the table is large, of the CSV file beside it."""
    table = case.table
    files = {}
    data: dict[str, object] = {"id": case.id, "about": case.about, "source": case.source}
    data["after"] = tuple(earlier.id for earlier in case.after)
    data = {key: value for key, value in data.items() if value}
    data["features"] = table.features
    if table.numeric:
        data["numeric"] = tuple(name for name in table.features if name in table.numeric)
    data |= {"target": table.target, "rows": table.records}
    if len(table) * len(table.features) > MAX_INLINE_CELLS:
        beside = path.with_suffix(".rows.csv")
        text = io.StringIO()
        csv.writer(text).writerows([(*table.features, table.target), *table.records])
        files[beside] = text.getvalue()
        data["rows"] = beside.name
    if case.given_queries is not None:
        data["queries"] = list(case.given_queries)
    heading = "".join(f"# {line}\n" for line in comment.splitlines())
    files[path] = heading + yaml_text.dump(data)
    return files


def write_case_files(files: dict[Path, str], force: bool = False) -> None:
    """All of them or none. People edit cases, so one that is there is not replaced unasked."""
    INPUTS.check_outputs(files)
    for path, text in files.items():
        if would_replace(path, text) and not force:
            raise UserError(f"{path}: exists, so nothing was written; --force replaces it")
    for path, text in files.items():
        write_text(path, text)
